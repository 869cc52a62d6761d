#include "products/device_product.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>
#include <vector>

#include <bignum_kernels.hpp>

#include "mersenne/carry_tables.hpp"
#include "mersenne/lengths.hpp"

namespace lehmer::bignum {
namespace {

static_assert(GMP_NUMB_BITS == 64);

constexpr std::size_t run_terms = 64;
constexpr unsigned most_digit_bits = 22;

std::size_t bits_of(const mpz_class& value) { return mpz_sizeinbase(value.get_mpz_t(), 2); }

// Each operand may need a last digit for its carry. Only 4, 5, 6 or 7 times a power of two is offered,
// because every new length has to be compiled.
std::size_t length_for(std::size_t total_bits, unsigned digit_bits) {
  const std::size_t terms = std::max(total_bits / digit_bits + 2, 4 * run_terms);
  return fft::round_up(terms, std::bit_floor(terms) / 4);
}

// Each run's carry goes into the next run. What that run cannot absorb joins its own carry.
void add_carries(mp_limb_t* limbs, const std::vector<cl_long>& carries, unsigned run_limbs) {
  cl_long overflow = 0;
  for (std::size_t run = 1; run < carries.size(); ++run) {
    mp_limb_t* const first = limbs + run * run_limbs;
    const cl_long carry = carries[run - 1] + overflow;
    overflow = carry >= 0 ? static_cast<cl_long>(mpn_add_1(first, first, run_limbs, carry))
                          : -static_cast<cl_long>(mpn_sub_1(first, first, run_limbs, -carry));
  }
}

// Each row of a column tile meets another page of the limbs and of the terms. On a CPU that calls for wide
// tiles.
double product_time(const fft::Pass& pass, const fft::Target& target) {
  constexpr double row_time = 0.02;
  const bool has_digits = pass.spec.route == fft::Route::backward_and_forth;
  const std::size_t rows =
      has_digits && target.shape == fft::Shape::cpu ? pass.tiles() * pass.spec.length : 0;
  return launched_time(pass, target) + row_time * fft::real(rows) / fft::real(target.compute_units);
}

fft::PlanChoice product_passes(const fft::Runtime& runtime, std::size_t length) {
  runtime.check_buffer_size(length * sizeof(cl_double));
  const fft::Target& target = runtime.target();
  const auto choice = choose_passes(fft::real_iteration(length, 1, {}, target), target, product_time);
  if (!choice) throw std::invalid_argument("no plan for a product of this size fits the device's limits");
  return *choice;
}

// Fixed point scales digits as the largest safe ones need. Smaller ones then leave room for the peaks in the
// spectrum of a regular operand.
void define_scales(fft::Definitions& definitions, const fft::SpectrumPasses& passes,
                   const fft::NumberFormat& numbers) {
  const std::size_t points = passes.problem().points;
  const double bits = fft::real(largest_safe_exponent(2 * points, numbers)) / fft::real(2 * points);
  const int exponent = numbers.is_fixed_point() ? std::ilogb(word_scale(bits, passes, numbers)) : 0;
  const fft::Scale terms = numbers.split(
      std::ldexp(1 / std::pow(passes.gain(), 3) / numbers.product_gain / points, -2 * exponent));
  definitions.set({{"DIGIT_EXPONENT", exponent},
                   {"TERM_FACTOR", numbers.literal(terms.factor)},
                   {"TERM_EXPONENT", terms.exponent}});
}

fft::PassKernel digit_columns(const fft::Runtime& runtime, const fft::SpectrumPasses& passes,
                              const char* begin, const char* middle) {
  fft::Hooks hooks = passes.column_hooks();
  hooks.begin = begin;
  hooks.middle = middle;
  hooks.definitions.set({{"POINTS", passes.problem().points}});
  define_scales(hooks.definitions, passes, *runtime.target().numbers);
  hooks.parameters.insert({{"limbs", "const global ulong *"},
                           {"limb_count", "ulong"},
                           {"digit_bits", "uint"},
                           {"terms", "global long2 *"}});
  hooks.sources.push_back(kernels::digits);
  return {runtime, std::string("columns_") + middle, {runtime, passes.passes().front(), {}}, hooks};
}

fft::PassKernel product_rows(const fft::Runtime& runtime, const fft::SpectrumPasses& passes,
                             const char* begin, const char* middle) {
  fft::Hooks hooks = passes.row_hooks();
  hooks.begin = begin;
  hooks.middle = middle;
  return {runtime, std::string("rows_") + middle, passes.rows(), hooks};
}

}  // namespace

DeviceProduct::Plan::Plan(const fft::Runtime& runtime, std::size_t length)
    : passes(runtime, product_passes(runtime, length)),
      cut(digit_columns(runtime, passes, "start_at_digits", "cut_digits")),
      save(product_rows(runtime, passes, "stop_at_spectrum", "save_spectrum")),
      multiply(product_rows(runtime, passes, "", "multiply_spectrum")),
      square(product_rows(runtime, passes, "", "square_spectrum")),
      round(digit_columns(runtime, passes, "stop_at_terms", "round_terms")),
      middle_forward(passes.middle_forward()),
      middle_backward(passes.middle_backward()) {}

DeviceProduct::DeviceProduct(fft::Runtime runtime)
    : runtime_(std::move(runtime)),
      join_(runtime_.build("join_terms", std::string(kernels::join_terms), "")) {}

unsigned DeviceProduct::usual_digit_bits(std::size_t total_bits) const {
  const auto is_safe = [&](unsigned bits) {
    const std::size_t length = length_for(total_bits, bits);
    return bits * length <= largest_safe_exponent(length, *runtime_.target().numbers);
  };
  unsigned bits = most_digit_bits;
  while (!is_safe(bits)) --bits;
  return bits;
}

mpz_class DeviceProduct::multiply(const mpz_class& a, const mpz_class& b, unsigned digit_bits) {
  const std::size_t total_bits = bits_of(a) + bits_of(b);
  const std::size_t length = length_for(total_bits, digit_bits);
  Plan& plan = plans_.try_emplace(length, runtime_, length).first->second;
  reserve(spectrum_, plan.passes.buffer_bytes());
  reserve(factor_, std::max(plan.passes.factor_bytes(), length * sizeof(cl_long)));
  reserve(limbs_, (length / run_terms * most_digit_bits + 1 + plan.padding()) * sizeof(cl_ulong));
  reserve(carries_, length / run_terms * sizeof(cl_long));
  if (&a != &b) {
    transform(plan, a, digit_bits);
    launch(plan.save);
  }
  transform(plan, b, digit_bits);
  launch(&a != &b ? plan.multiply : plan.square);
  for (fft::PassKernel& kernel : plan.middle_backward) launch(kernel);
  launch(plan.round.set("limb_count", cl_ulong{0}).set("digit_bits", cl_uint{digit_bits}));
  return join(plan, fft::divide_up(total_bits, GMP_NUMB_BITS), digit_bits);
}

void DeviceProduct::reserve(cl::Buffer& buffer, std::size_t bytes) const {
  if (buffer() != nullptr && buffer.getInfo<CL_MEM_SIZE>() >= bytes) return;
  buffer = cl::Buffer();  // Before the new one needs the room.
  buffer = runtime_.allocate(bytes);
}

void DeviceProduct::launch(fft::PassKernel& kernel) {
  kernel.set("spectrum", spectrum_).set("factor", factor_).set("limbs", limbs_).set("terms", factor_);
  kernel.launch(kernel.pass().spec.sequences);
}

void DeviceProduct::transform(Plan& plan, const mpz_class& value, unsigned digit_bits) {
  constexpr std::size_t limb = sizeof(cl_ulong);
  const cl_ulong count = mpz_size(value.get_mpz_t());
  const cl::CommandQueue& queue = runtime_.queue();
  queue.enqueueFillBuffer(limbs_, cl_ulong{0}, 0, limb);
  queue.enqueueFillBuffer(limbs_, cl_ulong{0}, (count + 1) * limb, plan.padding() * limb);
  queue.enqueueWriteBuffer(limbs_, CL_TRUE, limb, count * limb, mpz_limbs_read(value.get_mpz_t()));
  launch(plan.cut.set("limb_count", count).set("digit_bits", cl_uint{digit_bits}));
  for (fft::PassKernel& kernel : plan.middle_forward) launch(kernel);
}

mpz_class DeviceProduct::join(const Plan& plan, std::size_t limb_count, unsigned digit_bits) {
  const std::size_t points = plan.passes.problem().points;
  // The product is known to fit, so the runs above it can be left out, along with the last carry.
  std::vector<cl_long> carries(fft::divide_up(limb_count, digit_bits));
  join_.setArg(0, factor_);
  join_.setArg(1, static_cast<cl_uint>(points - plan.passes.centre()));
  join_.setArg(2, cl_uint{digit_bits});
  join_.setArg(3, limbs_);
  join_.setArg(4, carries_);
  // PoCL would interleave the loops of a group's items, and take ten times as long.
  const cl::NDRange group = runtime_.target().shape == fft::Shape::cpu ? cl::NDRange(1) : cl::NullRange;
  runtime_.queue().enqueueNDRangeKernel(join_, cl::NullRange, 2 * points / run_terms, group);

  const auto size = static_cast<mp_size_t>(carries.size() * digit_bits);
  mpz_class product;
  mp_limb_t* const limbs = mpz_limbs_write(product.get_mpz_t(), size);
  runtime_.queue().enqueueReadBuffer(limbs_, CL_TRUE, 0, size * sizeof(cl_ulong), limbs);
  runtime_.queue().enqueueReadBuffer(carries_, CL_TRUE, 0, carries.size() * sizeof(cl_long), carries.data());
  add_carries(limbs, carries, digit_bits);
  mpz_limbs_finish(product.get_mpz_t(), size);
  return product;
}

}  // namespace lehmer::bignum
