#include <gmock/gmock.h>

#include "dsl/printer.hpp"
#include "snippets.hpp"

namespace reparley::testing {
namespace {

using ::testing::ElementsAre;

Expression expression(std::string_view text) {
  return std::get<Expression>(parsed(in_step(text)).migrations.at(0).steps.at(0).arguments.at(0));
}

template <class Form>
Form form(std::string_view text) {
  return std::get<Form>(expression(text).form);
}

PathStep member(std::string key) { return {.key = std::move(key)}; }
PathStep element(std::int64_t index) { return {.kind = PathStep::Kind::element, .index = index}; }

TEST(Expression, KnowsEachOperator) {
  using enum Operator;
  const std::vector<std::pair<std::string_view, Operator>> cases = {
      {"a ? b : c", conditional}, {"a | b", logical_or},
      {"a || b", logical_or},     {"a ∨ b", logical_or},
      {"a & b", logical_and},     {"a && b", logical_and},
      {"a ∧ b", logical_and},     {"a == b", equal},
      {"a != b", unequal},        {"a < b", less},
      {"a <= b", at_most},        {"a > b", greater},
      {"a >= b", at_least},       {"a IN b", in},
      {"a ?? b", otherwise},      {"a + b", add},
      {"a - b", subtract},        {"a * b", multiply},
      {"a / b", divide},          {"!a", logical_not},
      {"¬a", logical_not},        {"-a", negate}};
  for (const auto& [text, op] : cases) EXPECT_EQ(form<Computation>(text).op, op) << text;
}

TEST(Expression, BindsByPrecedence) {
  EXPECT_EQ(expression("a | b & c == d ?? e + f * -g ? h : i"),
            expression("(a | (b & (c == (d ?? (e + (f * (-g))))))) ? h : i"));
  EXPECT_EQ(expression("!a * b + c ?? d in e & f | g"),
            expression("((((((!a) * b) + c) ?? d) in e) & f) | g"));
}

TEST(Expression, GroupsToTheLeftExceptForChoices) {
  EXPECT_EQ(expression("a - b + c"), expression("(a - b) + c"));
  EXPECT_EQ(expression("a / b * c"), expression("(a / b) * c"));
  EXPECT_EQ(expression("a & b & c"), expression("(a & b) & c"));
  EXPECT_EQ(expression("a ?? b ?? c"), expression("a ?? (b ?? c)"));
  EXPECT_EQ(expression("a ? b : c ? d : e"), expression("a ? b : (c ? d : e)"));
}

TEST(Expression, TellsANegativeNumberFromANegation) {
  EXPECT_EQ(form<Literal>("-5").value.text(), "-5");
  EXPECT_EQ(form<Computation>("-(5)").op, Operator::negate);
  EXPECT_EQ(expression("- 5"), expression("-(5)"));
  EXPECT_EQ(expression("a -5"), expression("a - 5"));
  EXPECT_EQ(expression("a--5"), expression("a - (-5)"));
}

TEST(Expression, KeepsTheSpellingOfNumbersAndStrings) {
  for (const auto* text :
       {"19.90", "1E+400", "123456789012345678901234567890", R"("\u00e9\/")", "\"e\u0301\""}) {
    EXPECT_EQ(form<Literal>(text).value.text(), text);
  }
  EXPECT_EQ(form<Literal>("TRUE").value.text(), "true");
  EXPECT_EQ(form<Literal>("Null").value.text(), "null");
}

TEST(Expression, BuildsListsObjectsAndCalls) {
  EXPECT_THAT(form<ListExpression>("[1, .a,]").elements,
              ElementsAre(expression("1"), expression(".a")));
  const auto object = form<ObjectExpression>(R"({true: 1, "b c": []})");
  EXPECT_THAT(names_in(object.keys), ElementsAre("true", "b c"));
  EXPECT_THAT(object.values, ElementsAre(expression("1"), expression("[]")));
  EXPECT_EQ(form<Call>("has(.a)"), (Call{{"has"}, {expression(".a")}}));
  EXPECT_EQ(form<Call>(R"("a/b"())"), Call{{"a/b"}});
}

TEST(Path, StartsAtTheBodyAHeaderOrAVariable) {
  using enum Path::Root;
  EXPECT_EQ(form<Path>("."), Path{});
  EXPECT_EQ(form<Path>(".[0]"), (Path{body, "", {element(0)}}));
  EXPECT_EQ(form<Path>(R"(."odd key".in[-1])"),
            (Path{body, "", {member("odd key"), member("in"), element(-1)}}));
  EXPECT_EQ(form<Path>(".items[].sku"),
            (Path{body, "", {member("items"), {PathStep::Kind::each}, member("sku")}}));
  EXPECT_EQ(form<Path>("@trace"), (Path{header, "trace"}));
  EXPECT_EQ(form<Path>(R"(@"X-Id".a)"), (Path{header, "X-Id", {member("a")}}));
  EXPECT_EQ(form<Path>("message.a"), (Path{variable, "message", {member("a")}}));
  EXPECT_EQ(form<Path>(R"($"true"[1])"), (Path{variable, "true", {element(1)}}));
}

TEST(Path, EndsAtABlank) {
  EXPECT_THAT(form<Computation>(". in in").operands,
              ElementsAre(expression("."), expression("in")));
}

TEST(Expression, GivesEachPartItsPlace) {
  const Expression sum = expression(" (a.b - 1) * f(2) + -3 /* no */ ");
  const Expression& product = std::get<Computation>(sum.form).operands.at(0);
  EXPECT_EQ(text_at(sum.place), "(a.b - 1) * f(2) + -3");
  EXPECT_EQ(text_at(product.place), "(a.b - 1) * f(2)");
  EXPECT_EQ(text_at(std::get<Computation>(product.form).operands.at(1).place), "f(2)");
}

TEST(Expression, PrintsOnlyTheParenthesesThatItNeeds) {
  EXPECT_EQ(to_text(expression("((a*b))+(c)")), "a * b + c");
  for (const auto* text :
       {"a - (b - c)", "(a == b) == c", "(a ?? b) ?? c", "-(5)", "-(-5)", "--a", "!(a & b)",
        "(a ? b : c) ? d ? e : f : g", R"({a: [1, f(2, 3)], "b c": {}})"}) {
    EXPECT_EQ(to_text(expression(text)), text);
  }
}

}  // namespace
}  // namespace reparley::testing
