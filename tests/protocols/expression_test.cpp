#include <fmt/core.h>
#include <gmock/gmock.h>

#include "dsl/loader.hpp"
#include "protocols/edits.hpp"
#include "protocols/evaluator.hpp"
#include "protocols/unknown.hpp"

namespace reparley {
namespace {

class FixedWorld : public Environment {
 public:
  Instant now() override { return Instant(Duration(1000)); }
  std::uint64_t random_bits() override { return 0; }
  void log(std::string_view line) override { lines.emplace_back(line); }
  bool choose() override {
    ++choices;
    return true;
  }

  std::vector<std::string> lines;
  int choices = 0;
};

std::vector<Edit> edits_of(std::string_view block) {
  Diagnostics diagnostics;
  const std::string text = fmt::format(
      "migration M from A to B {{ chain R {{ on snd m do snd m with {{ {} }}; }} }}", block);
  const auto parsed = parse_specification({"test.rp", text}, diagnostics);
  if (!parsed) throw std::runtime_error(render(diagnostics));
  return std::get<Emission>(parsed->migrations[0].chains[0].interceptors[0].operations[0]).edits;
}

class Expressions : public ::testing::Test {
 protected:
  /// The value's text, "absent", or the error's code.
  std::string value(std::string_view expression, std::string_view body = "{}") {
    return value(expression, *Json::parse(body));
  }

  std::string value(std::string_view expression, const Json& body) {
    const Payload payload{body, *Json::parse(R"({"X-Id":"7"})")};
    const auto edits = edits_of(fmt::format(".result = {};", expression));
    const auto result = evaluate(*edits[0].value, {payload, own, shared, world});
    if (!result) return result.error().code;
    return *result ? std::string((*result)->text()) : "absent";
  }

  /// The body after a `with` block, or the error's code.
  std::string after(std::string_view block, std::string_view body) {
    const auto payload = apply(block, {*Json::parse(body)});
    return payload ? std::string(payload->body.text()) : payload.error().code;
  }

  Result<Payload> apply(std::string_view block, Payload payload) {
    for (const Edit& edit : edits_of(block)) {
      auto changed = edited(edit, {payload, own, shared, world});
      if (!changed) return changed;
      payload = *changed;
    }
    return payload;
  }

  Variables own{{"v", Json::integer(1)}};
  Variables shared{{"v", Json::integer(2)}, {"account", *Json::parse(R"({"no":"42"})")}};
  FixedWorld world;
};

TEST_F(Expressions, ArithmeticIsExactAndKeepsDecimalPlaces) {
  EXPECT_EQ(value("0.1 + 0.2"), "0.3");
  EXPECT_EQ(value("19.90 + 0.10"), "20.00");
  EXPECT_EQ(value("0.05 - 0.10"), "-0.05");
  EXPECT_EQ(value("1.10 * 1.1"), "1.210");
  EXPECT_EQ(value("19.90 / 2"), "9.95");
  EXPECT_EQ(value("1 / 8"), "0.125");
  EXPECT_EQ(value("1e2 + 1E-2"), "100.01");
  EXPECT_EQ(value("-(.n)", R"({"n":0.0})"), "0.0");
  EXPECT_EQ(value(".n + 1", R"({"n":18446744073709551617})"), "18446744073709551618");
}

TEST_F(Expressions, ArithmeticFailsRatherThanLoseADigit) {
  for (const auto* expression :
       {"1 / 3", "1 / 0", "divide(1, 0, 2)", "1e999999999999999999999 + 1", "1e-99999 * 2",
        "round(1, -1)", "round(1, 99999999)", R"("1" + 1)", ".none + 1", "-(null)"}) {
    EXPECT_EQ(value(expression), "bad-field") << expression;
  }
}

TEST_F(Expressions, RoundingTakesAHalfToTheEvenNeighbour) {
  EXPECT_EQ(value("[round(2.5, 0), round(3.5, 0), round(-2.5, 0), round(-0.126, 2), round(1, 2)]"),
            "[2,4,-2,-0.13,1.00]");
  EXPECT_EQ(value("divide(100, 3, 2)"), "33.33");
}

TEST_F(Expressions, ComparisonsGoByValue) {
  for (const auto* truth :
       {"1.0 == 1", "-0 == 0", "1e400 > 9e399", "-2 < -1.5", "0.10 <= 0.1",
        "9007199254740993 != 9007199254740992", R"("\u0061" == "a")", R"("a" < "b")",
        "{a: 1, b: [2]} == {b: [2.0], a: 1}", "2 in [1, 2.0]", R"("a" in {a: null})",
        R"("ell" in "hello")", "1e999999999999999999999 >= 5"}) {
    EXPECT_EQ(value(truth), "true") << truth;
  }
  EXPECT_EQ(value(R"("5000" > 1000)"), "bad-field");
}

TEST_F(Expressions, AbsentIsNotNull) {
  EXPECT_EQ(value(".a ?? 1", R"({"a":null})"), "null");
  EXPECT_EQ(value(".a ?? .b ?? 1"), "1");
  EXPECT_EQ(value("[.a == null, has(.a), .a > 0, .a <= 0, !.a]"), "[false,false,false,false,true]");
  EXPECT_EQ(value("has(.a)", R"({"a":null})"), "true");
  EXPECT_EQ(value("{a: .a, b: [.a]}"), R"({"b":[]})");
}

TEST_F(Expressions, LogicStopsEarlyAndTakesOnlyBooleans) {
  EXPECT_EQ(value("false & 1 / 0 == 1"), "false");
  EXPECT_EQ(value("true | 1 / 0 == 1"), "true");
  EXPECT_EQ(value("true ? 1 : 1 / 0"), "1");
  EXPECT_EQ(value("1 ? 2 : 3"), "bad-field");
}

TEST_F(Expressions, PathsReachBodyHeadersAndVariables) {
  const auto* body = R"({"items":[{"sku":"a"},{},{"sku":"b"}],"odd key":1})";
  EXPECT_EQ(value(".items[].sku", body), R"(["a","b"])");
  EXPECT_EQ(value("[.items[-1].sku, .items[3], .items[-4], .\"odd key\".x]", body), R"(["b"])");
  EXPECT_EQ(value("[has(.items[].sku), has(.items[].code)]", body), "[true,false]");
  EXPECT_EQ(value(R"([@"X-Id", v, account.no])"), R"(["7",1,"42"])");
}

TEST_F(Expressions, ProceduresGetTheWorldFromTheEnvironment) {
  EXPECT_EQ(value("[uuid(), NOW()]"),
            R"(["00000000-0000-4000-8000-000000000000","1970-01-01T00:00:01.000Z"])");
  EXPECT_EQ(value(R"([length("héé"), length([1]), upper("é") + lower("É")])"), R"([3,1,"Éé"])");
  EXPECT_EQ(value("[1] + [] + [2]"), "[1,2]");
  EXPECT_EQ(value(R"(require(1 > 2, "too small"))"), "error-reached");
  EXPECT_EQ(value(R"(log("seen"))"), R"("seen")");
  EXPECT_THAT(world.lines, ::testing::ElementsAre("seen"));
}

TEST_F(Expressions, AnEditLeavesEveryOtherByte) {
  EXPECT_EQ(after(".id = .ref; del .ref;", R"({"ref":9007199254740993, "n":1e0, "amt":19.90})"),
            R"({"n":1e0, "amt":19.90,"id":9007199254740993})");
  EXPECT_EQ(after(".a.b.c = 1;", "{}"), R"({"a":{"b":{"c":1}}})");
  EXPECT_EQ(after(".a.b = .none; del .x.y;", "{ }"), "{ }");
  EXPECT_EQ(after(". = {wrapped: .};", "[ 1 ]"), R"({"wrapped":[ 1 ]})");
  EXPECT_EQ(after("del .[0]; .[-1] = 0;", "[1, 2, 3]"), "[2, 0]");
}

TEST_F(Expressions, AnEditThroughAListGoesElementByElement) {
  EXPECT_EQ(after(".items[].code = .items[].sku; del .items[].sku;",
                  R"({"items":[{"sku":"a"},{}],"sku":"top"})"),
            R"({"items":[{"code":"a"},{}],"sku":"top"})");
  EXPECT_EQ(after(".a[].b[] = .a[].b[] * .a[].k + .c;", R"({"a":[{"k":2,"b":[1,2]}],"c":1})"),
            R"({"a":[{"k":2,"b":[3,5]}],"c":1})");
}

TEST_F(Expressions, AnEditNeverOverwritesWhatIsInItsWay) {
  EXPECT_EQ(after(".a.b = 1;", R"({"a":"text"})"), "bad-field");
  EXPECT_EQ(after(".a.b = 1;", R"({"a":null})"), "bad-field");
  EXPECT_EQ(after(".a[2] = 1;", R"({"a":[]})"), "bad-field");
  EXPECT_EQ(after(".a[].b = 1;", R"({"a":{}})"), "bad-field");
  EXPECT_EQ(after(". = .none;", "{}"), "bad-field");
}

TEST_F(Expressions, HeadersAreEditedLikeFields) {
  EXPECT_EQ(apply("@a = 1; @b.c = @a; del @a;", {})->meta->text(), R"({"b":{"c":1}})");
  EXPECT_FALSE(apply("del @a;", {})->meta);
}

TEST_F(Expressions, OnlyUnknownValuesMakeAChoice) {
  const Json body = apply(R"(.via = "fax"; del .gone;)", {unknown::value()})->body;
  EXPECT_EQ(value(R"(.via == "fax" & !has(.gone))", body), "true");
  EXPECT_EQ(world.choices, 0);
  EXPECT_EQ(value(".amount * 2 > 5 ? 1 : 2", body), "1");
  EXPECT_EQ(world.choices, 1);
}

}  // namespace
}  // namespace reparley
