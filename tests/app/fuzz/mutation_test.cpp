// A quick, seeded stand-in for the fuzzer.
#include <random>

#include "parsers.hpp"
#include "support/sandbox.hpp"

namespace lehmer::app::test {
namespace {

TEST(Parsers, AcceptOrRefuseMutatedFiles) {
  const std::string checkpoint = read_file(LEHMER_SOURCE_DIR "/tests/app/fixtures/prp-1277-format-1.ckpt");
  const std::string alphabet = std::string("0123456789,\"=/\n -.{}[]:ex\xFF") + '\0';
  std::mt19937 random(1);
  for (const std::string& sound :
       {checkpoint.substr(0, checkpoint.size() - 32), std::string(R"(PRP=N/A,1,2,29,-1,99,0,3,5,"233,1103")"),
        std::string("PRP PROOF\nVERSION=2\nHASHSIZE=64\nPOWER=2\nNUMBER=M29/233\naaaabbbbcccc")}) {
    ASSERT_EQ(feed_parsers(sound), 1);
    for (int round = 0; round < 5000; ++round) {
      std::string bytes = sound;
      for (unsigned edits = 1 + random() % 3; edits > 0; --edits) {
        const std::string insertion(random() % 3, alphabet[random() % alphabet.size()]);
        const std::size_t position = random() % std::min<std::size_t>(bytes.size(), 200);
        bytes.replace(position, random() % 3, insertion);
      }
      EXPECT_NO_THROW(feed_parsers(bytes)) << bytes;
    }
  }
}

}  // namespace
}  // namespace lehmer::app::test
