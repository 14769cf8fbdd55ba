#include <gmock/gmock.h>

#include "support/diagnostic.hpp"
#include "support/duration.hpp"
#include "support/random.hpp"
#include "support/spelling.hpp"
#include "support/text_file.hpp"
#include "support/unicode.hpp"
#include "testing/scratch_folder.hpp"

namespace reparley {
namespace {

using namespace std::literals;
using ::testing::HasSubstr;

TEST(TextFile, ReadsWhatEditorsSave) {
  for (const auto bytes : {"\xEF\xBB\xBFx\r\né"sv, "x\ré"sv, "\xFF\xFEx\0\r\0\n\0\xE9\0"sv,
                           "\xFE\xFF\0x\0\n\0\xE9"sv, "x\0\n\0\xE9\0"sv, "\0x\0\n\0\xE9"sv}) {
    EXPECT_EQ(*decode_text(bytes), "x\né");
  }
  EXPECT_EQ(*decode_text("\xFF\xFE\x3D\xD8\x00\xDE"sv), "😀");
}

TEST(TextFile, NamesAnEncodingThatItCannotRead) {
  EXPECT_THAT(decode_text("a\ncaf\xE9").error().message, HasSubstr("0xE9 on line 2"));
  EXPECT_THAT(decode_text("\xFF\xFE\0\0x\0\0\0"sv).error().message, HasSubstr("UTF-32"));
  EXPECT_THAT(decode_text("\xFF\xFEx\0y"sv).error().message, HasSubstr("cut off"));
}

TEST(TextFile, RefusesWhatIsTooLongOrUnreadable) {
  const testing::ScratchFolder folder;
  const std::string path = folder.write("a.txt", "12345");
  EXPECT_EQ(*read_text_file(path, 5), "12345");
  EXPECT_EQ(read_text_file(path, 4).error().code, "limit");
  EXPECT_EQ(read_text_file(folder.path(), 4).error().code, "unreadable");
  EXPECT_EQ(read_text_file(folder.path_of("none"), 4).error().code, "unreadable");
}

TEST(TextFile, MakesSpacesPlainOutsideQuotesOnly) {
  EXPECT_EQ(with_plain_spaces("a\u00A0=\u00A0\"\\\"\u00A0\" # it's\n\u00A0'\u00A0'"),
            "a = \"\\\"\u00A0\" # it's\n '\u00A0'");
}

TEST(Unicode, KnowsIdentifiersOfAnyScript) {
  for (const auto* name : {"pay_2", "支払", "Оплата", "भुगतान", "_x"}) {
    EXPECT_TRUE(is_identifier(name)) << name;
  }
  for (const auto* name : {"", "2x", "a-b", "a b", "a→"}) EXPECT_FALSE(is_identifier(name)) << name;
  EXPECT_EQ(composed("e\u0301"), "é");
}

TEST(Unicode, KeepsControlCharactersFromTheTerminal) {
  EXPECT_EQ(printable("a\x1B[2J\xFF"), "a\\u001b[2J\\xff");
  EXPECT_EQ(abbreviated("支払支払", 4), "支払…");
}

TEST(Spelling, SuggestsOnlyWhatIsNear) {
  const std::vector<std::string> names{"payment", "refund"};
  EXPECT_EQ(suggest("paymnet", names), "did you mean `payment`?");
  EXPECT_EQ(suggest("REFUND", names), "did you mean `refund`?");
  EXPECT_EQ(suggest("ship", names), "use `payment` or `refund`");
}

TEST(Diagnostic, PointsAtThePlaceInCharactersAndColumns) {
  const auto file = std::make_shared<SourceFile>(SourceFile{"a.rp", "one\n\t支 wrong;\n"});
  EXPECT_EQ(render({"syntax", "bad", {file, 9, 5}, "mend it"}),
            "a.rp:2:4: error[syntax]: bad\n"
            "    2 |  支 wrong;\n"
            "      |     ^~~~~\n"
            "      = fix: mend it\n");
  EXPECT_EQ(place_at(file, 2, 4).offset, 9);
}

TEST(Diagnostic, ShowsOnlyTheNeighbourhoodOfAVeryLongLine) {
  const auto file = std::make_shared<SourceFile>(SourceFile{"a.rp", std::string(100'000, 'x')});
  EXPECT_LT(render({"syntax", "bad", {file, 50'000, 40'000}}).size(), 600);
}

TEST(Duration, ReadsAndWritesUnits) {
  EXPECT_EQ(*parse_duration("30D"), std::chrono::days(30));
  EXPECT_EQ(to_text(*parse_duration("120 s")), "2m");
  for (const auto* text : {"", "5", "d", "-1s", "1.5h", "0s", "99999999999999999999d", "3w"}) {
    EXPECT_FALSE(parse_duration(text)) << text;
  }
  EXPECT_EQ(to_text(Instant(Duration(86'400'001))), "1970-01-02T00:00:00.001Z");
}

TEST(Random, MakesVersionFourUuids) {
  EXPECT_EQ(uuid_of(~0ULL, ~0ULL), "ffffffff-ffff-4fff-bfff-ffffffffffff");
  EXPECT_NE(random_id(), random_id());
}

}  // namespace
}  // namespace reparley
