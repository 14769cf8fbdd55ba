#include <gmock/gmock.h>
#include <sys/stat.h>

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "snippets.hpp"
#include "testing/scratch_folder.hpp"

namespace reparley::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Loader : public ::testing::Test {
 protected:
  void write(std::string_view name, std::string_view bytes) const { folder_.write(name, bytes); }
  std::string path_of(std::string_view name) const { return folder_.path_of(name); }

  /// Loads `main.rp`.
  Specification loaded(const SpecificationLimits& limits = {}) const {
    Diagnostics diagnostics;
    auto specification = load_specification(path_of("main.rp"), diagnostics, limits);
    if (!specification) throw std::runtime_error(render(diagnostics));
    return *std::move(specification);
  }

  /// The one error in loading `main.rp`.
  Diagnostic refusal(const SpecificationLimits& limits = {}) const {
    Diagnostics diagnostics;
    EXPECT_FALSE(load_specification(path_of("main.rp"), diagnostics, limits));
    EXPECT_EQ(diagnostics.errors(), 1U) << render(diagnostics);
    return diagnostics.all().at(0);
  }

 private:
  ScratchFolder folder_;
};

std::string in_utf16(std::u16string_view text) {
  std::string bytes = "\xFF\xFE";
  for (const char16_t unit : text)
    bytes += {static_cast<char>(unit % 256), static_cast<char>(unit / 256)};
  return bytes;
}

TEST_F(Loader, ReadsWhatEditorsSave) {
  for (const std::string& bytes :
       {std::string("\xEF\xBB\xBFprotocol P { // a\r\nrole\u00A0Ä;\r\n}\r\n"),
        std::string("protocol P { // a\rrole Ä;\r}"),
        in_utf16(u"protocol P { // a\r\nrole Ä; }")}) {
    write("main.rp", bytes);
    EXPECT_EQ(loaded(), parsed("protocol P { role Ä; }"));
  }
}

TEST_F(Loader, PassesOnWhyAFileCannotBeRead) {
  EXPECT_EQ(refusal().code, "unreadable");
  write("main.rp", "protocol Caf\xE9 {}");
  EXPECT_EQ(refusal().code, "bad-encoding");
  EXPECT_EQ(refusal({.bytes = 4}).code, "limit");
}

TEST_F(Loader, IgnoresErrorsFromBeforeItsCall) {
  write("main.rp", "protocol P {}");
  Diagnostics diagnostics;
  while (!diagnostics.full()) diagnostics.add({"other", "an earlier error"});
  EXPECT_EQ(load_specification(path_of("main.rp"), diagnostics), parsed("protocol P {}"));
}

TEST_F(Loader, PutsImportedBlocksFirstAndReadsEachFileOnce) {
  write("main.rp",
        R"(protocol Main {} import "lib/left.rp"; import "right.rp"; import "right.rp";)");
  write("lib/left.rp", R"(import "base.rp"; protocol Left {})");
  write("right.rp", R"(import "./lib/../lib/base.rp"; import "link.rp"; protocol Right {})");
  write("lib/base.rp", R"(import "../main.rp"; import "base.rp"; protocol Base {})");
  std::filesystem::create_symlink("lib/base.rp", path_of("link.rp"));
  EXPECT_THAT(names_in(loaded().protocols), ElementsAre("Base", "Left", "Right", "Main"));
}

TEST_F(Loader, GoesUpFromWhereALinkedFolderLeads) {
  write("main.rp", R"(import "link/../a.rp";)");
  write("a.rp", "protocol Wrong {}");
  write("far/a.rp", "protocol Right {}");
  write("far/inner/unused.rp", "");
  std::filesystem::create_directory_symlink("far/inner", path_of("link"));
  EXPECT_THAT(names_in(loaded().protocols), ElementsAre("Right"));
}

TEST_F(Loader, FollowsALongChainOfImports) {
  constexpr std::size_t length = 3000;
  write("main.rp", R"(import "lib/0.rp";)");
  for (std::size_t i = 0; i < length; ++i) {
    write(fmt::format("lib/{}.rp", i),
          fmt::format(R"(import "../lib/{}.rp"; protocol P {{}})", (i + 1) % length));
  }
  EXPECT_EQ(loaded().protocols.size(), length);
}

TEST_F(Loader, ReportsAMissingFileAtItsImport) {
  write("lib/payment.rp", "");
  for (const auto* written : {"\"lib/paymnet.rp\"", "\"lib/payment\""}) {
    write("main.rp", fmt::format("import {};", written));
    const Diagnostic error = refusal();
    EXPECT_EQ(error.code, "unreadable");
    EXPECT_EQ(text_at(error.place), written);
    EXPECT_EQ(error.fix, "did you mean `lib/payment.rp`?");
  }
}

TEST_F(Loader, RefusesToImportWhatIsNoFile) {
  ASSERT_EQ(mkfifo(path_of("pipe").c_str(), S_IRWXU), 0);
  write("main.rp", R"(import "pipe";)");
  EXPECT_THAT(refusal().message, HasSubstr("no regular file"));
  write("main.rp", R"(import "main.rp\u0000";)");
  EXPECT_EQ(refusal().message, "expected the name of a file");
}

TEST_F(Loader, ReportsAMistakeInTheFileThatHasIt) {
  write("main.rp", R"(import "./other.rp";)");
  write("other.rp", "protocol {}");
  EXPECT_EQ(refusal().place.file->name, path_of("other.rp"));
}

TEST_F(Loader, CountsTheBytesOfAllFilesTogether) {
  const std::string main = R"(import "a.rp"; import "b.rp";)";
  write("main.rp", main);
  write("a.rp", std::string(100, ' '));
  write("b.rp", std::string(100, ' '));
  EXPECT_EQ(loaded({.bytes = main.size() + 200}), Specification{});
  const Diagnostic error = refusal({.bytes = main.size() + 199});
  EXPECT_EQ(error.code, "limit");
  EXPECT_EQ(text_at(error.place), "\"b.rp\"");
}

}  // namespace
}  // namespace reparley::testing
