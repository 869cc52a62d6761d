// Integers modulo 2^p - 1 on the host.
#pragma once

#include <gmpxx.h>

#include <cstdint>

namespace lehmer::bignum {

/// 2^p - 1.
mpz_class mersenne(std::uint32_t exponent);

/// `value` modulo 2^p - 1, in [0, 2^p - 2], without a division.
mpz_class reduce(mpz_class value, std::uint32_t exponent);

/// `value` times 2^shift modulo 2^p - 1.
mpz_class rotate(const mpz_class& value, std::uint64_t shift, std::uint32_t exponent);

}  // namespace lehmer::bignum
