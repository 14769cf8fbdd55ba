#include "support/json.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/json_builder.hpp"

namespace reparley {
namespace {

using ::testing::HasSubstr;

Json json(std::string_view text) { return *Json::parse(text); }

TEST(Json, KeepsEverySpelling) {
  for (const auto* text : {"19.90", "18446744073709551617", "-0", "1E+400", "[ ]", R"("\u00e9\/")",
                           R"({"b" : null , "a":[]})", R"("\ud800")"}) {
    EXPECT_EQ(json(text).text(), text);
  }
  EXPECT_EQ(json(" \r\n{}\t").text(), "{}");
}

TEST(Json, FindsTheEndOfAValueWhereverItsEscapesAndBracketsFall) {
  for (std::size_t padding = 0; padding < 40; ++padding) {
    for (const auto* text : {R"(\\)", R"(\")", R"(\\\"]})", R"([{\\)", "é]"}) {
      const std::string string = '"' + std::string(padding, 'x') + text + '"';
      const std::string list = fmt::format("[{{{0}:[{0}]}}]", string);
      const Json whole = json(fmt::format("[{0},{1},{0}]", list, string));
      EXPECT_THAT(whole.elements(), ::testing::ElementsAre(json(list), json(string), json(list)));
      EXPECT_EQ(whole.depth(), 4);
      EXPECT_FALSE(
          Json::parse('"' + std::string(padding, 'x') + "\x01" + std::string(20, 'x') + '"'));
    }
  }
}

TEST(Json, RefusesAKeyTwiceAmongMany) {
  std::string text = "{";
  for (int key = 0; key < 40; ++key) {
    text += '"' + std::to_string(key) + "\":0,";
    EXPECT_FALSE(Json::parse(text + R"("0":1})"));
    EXPECT_TRUE(Json::parse(text + R"("last":1})"));
  }
}

TEST(Json, RefusesWhatIsNotJson) {
  for (const auto* text : {"",
                           " ",
                           "{",
                           "[1,]",
                           R"({"a":1,})",
                           "01",
                           "1.",
                           "-",
                           "1e",
                           "+1",
                           "tru",
                           "nul",
                           "NaN",
                           "'a'",
                           R"("a)",
                           "\"\n\"",
                           R"("\x")",
                           R"("\u12")",
                           "\"\\",
                           "{} {}",
                           "{a:1}",
                           R"({"a" 1})",
                           "\"\xFF\"",
                           "\"\xC0\x80\"",
                           "\"\xED\xA0\x80\"",
                           R"({"a":{"x":tru,,}})"}) {
    const auto parsed = Json::parse(text);
    ASSERT_FALSE(parsed) << text;
    EXPECT_EQ(parsed.error().code, "bad-json");
  }
  EXPECT_FALSE(Json::parse(std::string_view("1\0", 2)));
}

TEST(Json, RefusesAKeyTwiceHoweverItIsSpelled) {
  const auto parsed = Json::parse(R"({"type":1,"x":{"type":2},"t\u0079pe":3})");
  ASSERT_FALSE(parsed);
  EXPECT_THAT(parsed.error().message, HasSubstr("\"type\" stands twice"));
  EXPECT_TRUE(Json::parse(R"({"a":{"a":1},"b":{"a":1}})"));
}

TEST(Json, RefusesNestingPastTheLimit) {
  const auto nested = [](std::size_t n) { return std::string(n, '[') + std::string(n, ']'); };
  EXPECT_EQ(json(nested(128)).depth(), 128);
  EXPECT_EQ(Json::parse(nested(129)).error().code, "limit");
  EXPECT_EQ(Json::parse(nested(100'000)).error().code, "limit");
}

TEST(Json, FindsMembersPastLookAlikesInStrings) {
  const Json object = json(R"({"s":"\",\"k\":[{","n":{"k":0} , "\u006b" : [1, "]" ,{}] })");
  EXPECT_EQ(object.find("k")->elements().size(), 3);
  EXPECT_EQ(object.members()[2].key, "k");
  EXPECT_FALSE(object.find("absent"));
  EXPECT_EQ(object.depth(), 3);
}

TEST(Json, EditsOnlyTheBytesNamed) {
  const Json object = json(R"({ "a" : 1.0 ,"b":2, "c":3 })");
  EXPECT_EQ(object.with("b", Json()).text(), R"({ "a" : 1.0 ,"b":null, "c":3 })");
  EXPECT_EQ(object.with("d", Json()).text(), R"({ "a" : 1.0 ,"b":2, "c":3,"d":null })");
  EXPECT_EQ(object.without("a").text(), R"({ "b":2, "c":3 })");
  EXPECT_EQ(object.without("c").text(), R"({ "a" : 1.0 ,"b":2 })");
  EXPECT_EQ(object.without("z"), object);
  EXPECT_EQ(json("{}").with("a", Json()).without("a").text(), "{}");
  const std::vector<std::optional<Json>> replacements{std::nullopt, json("7"), json("3")};
  EXPECT_EQ(json("[1, 2, 3]").with_elements(replacements).text(), "[7, 3]");
}

TEST(Json, ConvertsScalars) {
  EXPECT_EQ(json(R"("\ud83d\ude00\n\ud800")").as_string(), "😀\n\uFFFD");
  EXPECT_EQ(json("-12").as_integer(), -12);
  EXPECT_FALSE(json("1.5").as_integer());
  EXPECT_FALSE(json("9223372036854775808").as_integer());
  EXPECT_FALSE(json("1").as_string());
}

TEST(ObjectBuilder, KeepsTextAsText) {
  const std::string text = ObjectBuilder()
                               .add("a\"", "\"}\x01é\xFF")
                               .add("n", 5)
                               .add("t", true)
                               .add("none", std::optional<Json>())
                               .text();
  EXPECT_EQ(text, "{\"a\\\"\":\"\\\"}\\u0001é\uFFFD\",\"n\":5,\"t\":true}");
}

}  // namespace
}  // namespace reparley
