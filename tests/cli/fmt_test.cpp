#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <vector>

#include "testing/process.hpp"
#include "testing/scratch_folder.hpp"

namespace reparley::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

constexpr std::string_view untidy = "protocol P {\n  ROLE A;// one\n}";
constexpr std::string_view tidy = "protocol P {\n  role A;  // one\n}\n";
constexpr std::string_view broken = "protocol   P { role A B; }";

class Fmt : public ::testing::Test {
 protected:
  static Finished run(std::vector<std::string> words, std::string_view input = "") {
    words.insert(words.begin(), {built("reparley"), "fmt"});
    return run_process(words, input);
  }

  ScratchFolder folder;
};

TEST_F(Fmt, FormatsInPlaceAndLeavesABrokenFileAlone) {
  const std::string bad = folder.write("bad.rp", broken);
  const std::string good = folder.write("good.rp", untidy);
  const Finished finished = run({bad, folder.path_of("none.rp"), good});
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, HasSubstr("bad.rp:1:22: error[syntax]"));
  EXPECT_THAT(finished.err, HasSubstr("error[unreadable]"));
  EXPECT_EQ(contents_of(bad), broken);
  EXPECT_EQ(contents_of(good), tidy);
  EXPECT_EQ(run({good}).status, 0);
}

TEST_F(Fmt, ChecksWithoutWriting) {
  const std::string file = folder.write("a.rp", untidy);
  const Finished finished = run({"--check", file});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("a.rp:2:3: error[unformatted]"));
  EXPECT_EQ(contents_of(file), untidy);
  EXPECT_EQ(run({"--check", folder.write("b.rp", tidy)}).status, 0);
  EXPECT_EQ(run({"--check", file, folder.write("c.rp", broken)}).status, 2);
}

TEST_F(Fmt, CountsLineEndsAndAByteOrderMarkAsChanges) {
  for (const char* bytes :
       {"protocol P {}\r\n", "protocol P {}\r", "\xEF\xBB\xBFprotocol P {}\n"}) {
    const std::string file = folder.write("a.rp", bytes);
    EXPECT_THAT(run({"--check", file}).err, HasSubstr("LF line ends"));
    EXPECT_EQ(run({file}).status, 0);
    EXPECT_EQ(contents_of(file), "protocol P {}\n");
  }
}

TEST_F(Fmt, KeepsALinkAndThePermissions) {
  const std::string file = folder.write("a.rp", untidy);
  const fs::perms own = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(file, own);
  fs::create_symlink(file, folder.path_of("link.rp"));
  EXPECT_EQ(run({folder.path_of("link.rp")}).status, 0);
  EXPECT_TRUE(fs::is_symlink(folder.path_of("link.rp")));
  EXPECT_EQ(contents_of(file), tidy);
  EXPECT_EQ(fs::status(file).permissions(), own);
}

TEST_F(Fmt, FiltersStandardInput) {
  EXPECT_EQ(run({"-"}, untidy).out, tidy);
  EXPECT_EQ(run({"--check", "-"}, untidy).status, 1);
  EXPECT_EQ(run({"-", folder.write("a.rp", tidy)}, tidy).status, 2);
  const Finished refused = run({"-"}, broken);
  EXPECT_EQ(refused.status, 2);
  EXPECT_EQ(refused.out, "");
}

}  // namespace
}  // namespace reparley::testing
