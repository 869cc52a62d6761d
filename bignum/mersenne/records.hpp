// The host's view of the records that it shares with the kernels.
#pragma once

#include <cstdint>
#include <type_traits>

namespace lehmer::bignum::records {

using Scalar = std::uint64_t;  ///< As the number format encodes it.
using uchar = std::uint8_t;
using uint = std::uint32_t;
using ulong = std::uint64_t;

#include <carry/records.h>

static_assert(!std::has_unique_object_representations_v<Step>, "a Step must have padding");

}  // namespace lehmer::bignum::records
