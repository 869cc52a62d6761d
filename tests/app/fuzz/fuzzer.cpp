// The entry point for libFuzzer. See run.sh.
#include <cstddef>
#include <cstdint>

#include "parsers.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  lehmer::app::test::feed_parsers({reinterpret_cast<const char*>(data), size});
  return 0;
}
