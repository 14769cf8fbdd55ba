#include <gmock/gmock.h>
#include <tao/pegtl/contrib/analyze.hpp>

#include <string>
#include <vector>

#include "dsl/grammar/file.hpp"
#include "dsl/grammar/tokens.hpp"

namespace reparley::dsl {
namespace {

using ::testing::ElementsAre;

std::vector<std::string> tokens_of(std::string_view text) {
  std::vector<std::string> texts;
  for (Token token = token_at(text, 0); token.kind != TokenKind::end;
       token = token_at(text, token.end())) {
    texts.emplace_back(token.text_in(text));
  }
  return texts;
}

TEST(Grammar, HasNoRuleThatLoopsWithoutProgress) {
  using namespace tokens;
  EXPECT_EQ(analyze<grammar::File>(), 0U);
  EXPECT_EQ((analyze<sor<Gap, Word, Symbol, Number, Quantity, String, BadString, OpenComment>>()),
            0U);
}

TEST(Tokens, TakeTheLongestSymbol) {
  EXPECT_THAT(tokens_of("a->b<=-1??x!=c&&d→e?:"),
              ElementsAre("a", "->", "b", "<=", "-", "1", "??", "x", "!=", "c", "&&", "d", "→", "e",
                          "?", ":"));
}

TEST(Tokens, AreSeparatedByCommentsAndBlanksOfAnyScript) {
  EXPECT_THAT(tokens_of("a/* b\n*/c// d\ne\u00A0f\u3000g\u200Bh\t\"// i\"// j"),
              ElementsAre("a", "c", "e", "f", "g", "h", "\"// i\""));
}

TEST(Tokens, HaveAKindEvenWhenTheyAreWrong) {
  using enum TokenKind;
  const std::vector<std::pair<std::string_view, TokenKind>> cases = {{"支払い", word},
                                                                     {"_1", word},
                                                                     {"19.90e+2", number},
                                                                     {"30d", quantity},
                                                                     {"007", quantity},
                                                                     {"1.", quantity},
                                                                     {R"("\"\u00e9")", string},
                                                                     {R"("\x")", bad_string},
                                                                     {"\"a\tb\"", bad_string},
                                                                     {R"("a\")", open_string},
                                                                     {"/*/ a", open_comment},
                                                                     {"“", stray},
                                                                     {"\xFF", stray}};
  for (const auto& [text, kind] : cases) {
    EXPECT_EQ(token_at(text, 0).kind, kind) << text;
    EXPECT_EQ(token_at(text, 0).size, text.size()) << text;
  }
}

}  // namespace
}  // namespace reparley::dsl
