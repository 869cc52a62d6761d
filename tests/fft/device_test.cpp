#include <gmock/gmock.h>

#include <lehmer/fft/device.hpp>
#include <lehmer/fft/error.hpp>

namespace lehmer::fft {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

const Device processor{.index = 0, .name = "Some CPU", .compute_units = 64, .megahertz = 3000};
const Device no_doubles{.index = 1,
                        .name = "Laptop GPU",
                        .is_gpu = true,
                        .compute_units = 96,
                        .megahertz = 1400,
                        .problem = "it has no double precision"};
const Device small_card{
    .index = 2, .name = "Card 1050", .is_gpu = true, .compute_units = 5, .megahertz = 1400};
const Device large_card{
    .index = 3, .name = "Card 4090", .is_gpu = true, .compute_units = 128, .megahertz = 2500};
const std::vector<Device> all{processor, no_doubles, small_card, large_card};

TEST(DeviceChoice, PrefersTheBestUsableGpuThenACpu) {
  EXPECT_EQ(choose_device("auto", all).index, 3);
  EXPECT_EQ(choose_device("auto", {processor, no_doubles, small_card}).index, 2);
  EXPECT_EQ(choose_device("auto", {processor, no_doubles}).index, 0);
}

TEST(DeviceChoice, TakesAnIndexOrPartOfAName) {
  EXPECT_EQ(choose_device("0", all).index, 0);
  EXPECT_EQ(choose_device("1050", all).index, 2);
  EXPECT_EQ(choose_device("cARD", all).index, 3);
}

TEST(DeviceChoice, SaysWhatToInstall) {
  EXPECT_THAT([] { choose_device("auto", {}); }, ThrowsMessage<Error>(HasSubstr("pocl-opencl-icd")));
  EXPECT_THAT([] { choose_device("auto", {no_doubles}); },
              ThrowsMessage<Error>(AllOf(HasSubstr("double precision"), HasSubstr("pocl-opencl-icd"))));
}

TEST(DeviceChoice, SaysWhatToChoose) {
  EXPECT_THAT([] { choose_device("1", all); },
              ThrowsMessage<Error>(AllOf(HasSubstr("double precision"), HasSubstr("Card 4090"))));
  for (const char* selector : {"4", "-1", "abacus"}) {
    EXPECT_THAT([&] { choose_device(selector, all); },
                ThrowsMessage<std::invalid_argument>(HasSubstr("0 (Some CPU)")));
  }
}

}  // namespace
}  // namespace lehmer::fft
