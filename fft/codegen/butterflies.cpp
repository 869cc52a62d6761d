#include "codegen/butterflies.hpp"

#include <cmath>
#include <format>
#include <numeric>
#include <set>
#include <vector>

#include "codegen/roots.hpp"
#include "engine/cost.hpp"

namespace lehmer::fft {
namespace {

// A named value times a constant. The multiplication is put off until it can fuse with an addition.
struct Term {
  std::string name;
  long double scale = 1;
};
using Terms = std::vector<Term>;

Term operator*(long double factor, const Term& term) { return {term.name, factor * term.scale}; }
bool is_unit(long double scale) { return std::abs(static_cast<double>(scale)) == 1; }

std::size_t smallest_factor(std::size_t n) {
  std::size_t factor = 2;
  while (n % factor != 0) ++factor;
  return factor;
}

class Codelet {
 public:
  explicit Codelet(const NumberFormat& numbers) : numbers_(numbers) {}

  std::string expression_of(const Term& term) {
    if (!is_unit(term.scale))
      return *products_.insert(std::format("scaled({}, {})", term.name, literal(term.scale))).first;
    return term.scale < 0 ? std::format("negated({})", term.name) : term.name;
  }

  Terms transform(const Terms& x) {  // NOLINT(misc-no-recursion)
    const std::size_t n = x.size();
    if (n == 1) return x;
    if (n == 2) return {add(x[0], x[1]), add(x[0], -1 * x[1])};
    if (smallest_factor(n) == n) return odd_prime(x);

    std::size_t first = smallest_factor(n);
    if (n % 4 == 0 && n > 4) first = 4;
    const std::size_t second = n / first;
    const bool coprime = std::gcd(first, second) == 1;  // Then a shuffle replaces the twiddles.
    std::vector<Terms> inner;
    for (std::size_t j = 0; j < second; ++j) {
      Terms part;
      for (std::size_t i = 0; i < first; ++i) part.push_back(x[(second * i + (coprime ? first : 1) * j) % n]);
      inner.push_back(transform(part));
    }
    Terms y(n);
    for (std::size_t k = 0; k < first; ++k) {
      Terms part;
      for (std::size_t j = 0; j < second; ++j) part.push_back(rotate(inner[j][k], coprime ? 0 : j * k, n));
      part = transform(part);
      for (std::size_t f = k; f < n; f += first) y[f] = part[coprime ? f % second : f / first];
    }
    return y;
  }

  // x * exp(-2 pi i k / n) as whole quarter turns, and a rest of at most an eighth.
  Term rotate(const Term& x, std::size_t k, std::size_t n) {
    const std::size_t quarters = (8 * k + n - 1) / (2 * n);
    const auto rest = root_of_unity(4 * k + (4 - quarters % 4) * n, 4 * n);
    Term result = x;
    if (4 * k != quarters * n)
      result = add(rest.real() * x, rest.imag() * Term{"times_i(" + x.name + ")", x.scale});
    if (quarters % 2 == 1) result = {"times_i(" + result.name + ")", -result.scale};
    return quarters % 4 >= 2 ? -1 * result : result;
  }

  [[nodiscard]] const std::string& statements() const { return statements_; }
  /// Floating point fuses each product into a sum. In fixed point, a product takes four times as long as a
  /// sum.
  [[nodiscard]] double cost() const {
    if (!numbers_.is_fixed_point()) return 2 * real(count_);
    return real(count_) / 2 + 2 * real(products_.size() + 2 * scaled_sums_);
  }

 private:
  [[nodiscard]] std::string literal(long double number) const { return numbers_.literal(number); }

  std::string let(const std::string& expression) {
    statements_ += std::format("  const Value t{} = {};\n", count_, expression);
    return std::format("t{}", count_++);
  }

  Term add(const Term& a, const Term& b) {
    const bool keep_a = is_unit(a.scale) || (!is_unit(b.scale) && std::abs(a.scale) >= std::abs(b.scale));
    const Term& kept = keep_a ? a : b;
    const Term& other = keep_a ? b : a;
    const long double ratio = other.scale / kept.scale;
    const char* const operation = ratio < 0 ? "minus" : "plus";
    if (is_unit(ratio)) return {let(std::format("{}({}, {})", operation, kept.name, other.name)), kept.scale};
    if (!numbers_.is_fixed_point())
      return {let(std::format("plus_scaled({}, {}, {})", kept.name, other.name, literal(ratio))), kept.scale};
    // With no fused multiply-add, a sum and a difference share their product, and two products their
    // rounding.
    if (is_unit(kept.scale)) {
      return {
          let(std::format("{}({}, {})", operation, kept.name, expression_of({other.name, std::abs(ratio)}))),
          kept.scale};
    }
    ++scaled_sums_;
    return {
        let(std::format("scaled_sum({}, {}, {}, {})", a.name, literal(a.scale), b.name, literal(b.scale)))};
  }

  // Outputs k and n - k share their cosine and sine sums.
  Terms odd_prime(const Terms& x) {
    const std::size_t n = x.size();
    Terms sums(1), differences(1), y(n, x[0]);
    for (std::size_t j = 1; 2 * j < n; ++j) {
      sums.push_back(add(x[j], x[n - j]));
      differences.push_back(add(x[j], -1 * x[n - j]));
      y[0] = add(y[0], sums[j]);
    }
    for (std::size_t k = 1; 2 * k < n; ++k) {
      Term even = x[0], odd;
      for (std::size_t j = 1; 2 * j < n; ++j) {
        const auto root = root_of_unity(j * k, n);
        even = add(even, root.real() * sums[j]);
        odd = j == 1 ? root.imag() * differences[j] : add(odd, root.imag() * differences[j]);
      }
      odd.name = "times_i(" + odd.name + ")";
      y[k] = add(even, odd);
      y[n - k] = add(even, -1 * odd);
    }
    return y;
  }

  const NumberFormat& numbers_;
  std::string statements_;
  std::set<std::string> products_;
  std::size_t count_ = 0, scaled_sums_ = 0;
};

Terms inputs(std::size_t radix) {
  Terms x;
  for (std::size_t i = 0; i < radix; ++i) x.push_back({std::format("x{}", i)});
  return x;
}

}  // namespace

std::string butterfly_source(std::size_t radix, const NumberFormat& numbers) {
  Codelet codelet(numbers);
  const Terms y = codelet.transform(inputs(radix));
  std::string loads, stores;
  for (std::size_t i = 0; i < radix; ++i) {
    loads += std::format("  const Value x{0} = v[{0}];\n", i);
    stores += std::format("  v[{}] = {};\n", i, codelet.expression_of(y[i]));
  }
  return std::format("INLINE void dft{}(Value *v) {{\n{}{}{}}}\n", radix, loads, codelet.statements(),
                     stores);
}

std::string rotation_source(std::size_t radix, const NumberFormat& numbers) {
  Codelet codelet(numbers);
  std::string cases;
  for (std::size_t k = 1; k < radix; ++k) {
    // Whole quarter turns come last, so that the compiler shares the rest between cases.
    const std::size_t fine = radix % 4 == 0 ? k % (radix / 4) : k;
    const Term y = codelet.rotate(codelet.rotate({"x"}, fine, radix), k - fine, radix);
    cases += std::format("  if (k == {}) return {};\n", k, codelet.expression_of(y));
  }
  return std::format("INLINE Value times_root{}(Value x, int k) {{\n{}{}  return x;\n}}\n", radix,
                     codelet.statements(), cases);
}

double butterfly_cost(std::size_t radix, const NumberFormat& numbers) {
  constexpr std::size_t largest_counted = 16;
  // A larger prime's count is known, and its code would take long to write.
  if (radix > largest_counted) return real((radix - 1) * (radix + 3));
  const auto costs_in = [](const NumberFormat& format) {
    std::vector<double> costs(1);
    while (costs.size() <= largest_counted) {
      Codelet codelet(format);
      const Terms outputs = codelet.transform(inputs(costs.size()));
      for (const Term& output : outputs) codelet.expression_of(output);
      costs.push_back(codelet.cost());
    }
    return costs;
  };
  static const std::vector<double> floating = costs_in(float64_format), fixed = costs_in(fixed_point_format);
  return (numbers.is_fixed_point() ? fixed : floating).at(radix);
}

}  // namespace lehmer::fft
