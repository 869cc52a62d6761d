#include "codegen/twiddles.hpp"

#include "codegen/roots.hpp"

namespace lehmer::fft {
namespace {

std::vector<std::complex<long double>> root_table(const Pass& pass, const NumberFormat& numbers) {
  const RootTable root(pass.spec.length);
  const std::size_t height = pass.spec.height, row = pass.spec.length / height;
  std::vector<std::complex<long double>> table;
  for (const Stage& stage : pass.stages) {
    const long double size = stage.gain / numbers.twiddle_gain;
    std::vector<std::size_t> frequencies(stage.blocks);
    for (std::size_t butterfly = 0; butterfly < stage.blocks * stage.span; ++butterfly) {
      // In a plane, only the frequency along the stage's own axis counts.
      const std::size_t frequency = evaluate(stage.frequency_of_butterfly, butterfly);
      frequencies[evaluate(stage.block_of_butterfly, butterfly)] =
          stage.blocks < height ? frequency / row : frequency % row * height;
    }
    for (std::size_t a = 1; a <= stage.powers; ++a) {
      for (const std::size_t frequency : frequencies)
        table.push_back(size * root.precisely(a * stage.span * frequency));
    }
  }
  return table;
}

}  // namespace

std::vector<std::complex<long double>> twiddle_table(const Pass& pass, const Twists& twists,
                                                     const NumberFormat& numbers) {
  std::vector<std::complex<long double>> table = root_table(pass, numbers);
  if (!pass.twisted()) return table;
  const RootTable root(twists.order);
  for (std::size_t twist = 0; twist < twists.count; ++twist) {
    const std::size_t frequency = evaluate(twists.frequency, twist);
    for (const Stage& stage : pass.stages) {
      // With one block, the twist is the whole twiddle.
      const long double size = stage.blocks == 1 ? stage.gain / numbers.twiddle_gain : numbers.twist_size;
      for (std::size_t a = 1; a <= stage.powers; ++a)
        table.push_back(size * root.precisely(a * stage.span * frequency));
    }
  }
  return table;
}

}  // namespace lehmer::fft
