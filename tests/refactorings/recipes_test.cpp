#include "refactorings/recipes.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "dsl/printer.hpp"
#include "refactorings/harness.hpp"
#include "testing/specification.hpp"

namespace reparley::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string file(const std::string& recipes, std::string_view steps) {
  return recipes + migration("role A, B; prop p; message A -> B : m means {p};", steps);
}

std::string expanded(const std::string& recipes, std::string_view steps) {
  Diagnostics diagnostics;
  const auto specification = expand_recipes(parsed(file(recipes, steps)), diagnostics);
  if (!specification) return render(diagnostics);
  std::string text;
  for (const Step& step : specification->migrations.front().steps) text += to_text(step) + ";";
  return text;
}

/// `r0` has the steps `innermost`, and each later one has `steps`, with `{0}` for the one before.
std::string tower(int height, std::string_view innermost, std::string_view steps) {
  std::string text = fmt::format("refactoring r0(x) \"\" {{ {} }}", innermost);
  for (int i = 1; i <= height; ++i) {
    text += fmt::format("refactoring r{}(x) \"\" {{ {} }}", i,
                        fmt::format(fmt::runtime(steps), fmt::format("r{}", i - 1)));
  }
  return text;
}

TEST(Recipes, UseOneAnotherInAnyOrder) {
  const std::string recipes = R"(
    refactoring by_post(old) "Posts it." { through(old, Post, mail, last: deliver); }
    refactoring through(old, R, first, last) "Reroutes it." {
      add_role(R);
      add_middleman(old, first, last, via: [R]);
    })";
  EXPECT_EQ(expanded(recipes, "by_post(m);"),
            "add_role(Post);add_middleman(m, mail, deliver, via: [Post]);");
  EXPECT_EQ(complaints(file(recipes, "by_post(m);")), "");
}

TEST(Recipes, ReplaceParametersEverywhereButInKeys) {
  const auto with = [](std::string_view step, std::string_view arguments) {
    return expanded(fmt::format("refactoring r(a, b) \"\" {{ add_role({}); }}", step),
                    fmt::format("r({});", arguments));
  };
  EXPECT_EQ(with("a, b", "b, a"), "add_role(b, a);");
  EXPECT_EQ(with("{a -> B : [b] n(a: a) means {a}}", "X, p & !q"),
            "add_role({X -> B : [p & !q] n(a: X) means {X}});");
  EXPECT_EQ(with("{K = C(a, B, b, p)}", "X, q"), "add_role({K = C(X, B, q, p)});");
  EXPECT_EQ(with("a.b * b, {b: .b}", ".sum, 1 + 2"), "add_role(.sum.b * (1 + 2), {b: .b});");
  EXPECT_EQ(with("{on snd a if b > 1 do snd a with { .x = b; }}", "m, .n"),
            expanded("", "add_role({on snd m if .n > 1 do snd m with { .x = .n; }});"));
  EXPECT_EQ(with("a, type: [b]", "{A -> B : n}, b: Money"),
            "add_role({A -> B : n}, type: [Money]);");
}

TEST(Recipes, TakeABuiltInTypeByItsName) {
  const std::string recipe = R"(refactoring r(T) "" { add_field(m, .a, value: [], type: [T]); })";
  for (const std::string type : {"string", "number", "bool", "any"}) {
    EXPECT_THAT(expanded(recipe, "r(" + type + ");"), HasSubstr("type: [" + type + "]"));
    EXPECT_EQ(complaints(file(recipe, "r(" + type + ");")), "");
  }
  EXPECT_THAT(expanded(recipe, "r(1 | 2);"), HasSubstr("call it `type`"));
}

TEST(Recipes, ARefusalPointsAtTheUseAndNamesTheInnerStep) {
  Diagnostics diagnostics;
  run_migrations(parsed(file("refactoring again() \"\" {\nadd_role(A);\n}\n", "again();")),
                 diagnostics);
  ASSERT_EQ(diagnostics.all().size(), 1);
  EXPECT_EQ(diagnostics.all()[0].message, "add_role: there is already a role `A`");
  EXPECT_THAT(position_of(diagnostics.all()[0].place).after, StartsWith("again()"));
}

TEST(Recipes, MistakesAreNamed) {
  const std::string r = "refactoring role_of(a) \"\" { add_role({a -> B : n}); }";
  const auto said = [](const std::string& recipes, std::string_view steps) {
    return complaints(file(recipes, steps));
  };
  EXPECT_THAT(said(r + r, ""), StartsWith("duplicate-name"));
  EXPECT_THAT(said("refactoring r(a, a) \"\" {}", ""), StartsWith("duplicate-name"));
  EXPECT_THAT(said("refactoring Add_Role() \"\" {}", ""), HasSubstr("the library has"));
  EXPECT_THAT(said("refactoring r() \"\" { r(); }", ""), HasSubstr("`r` uses itself"));
  EXPECT_THAT(said("refactoring r() \"\" { s(); } refactoring s() \"\" { r(); }", ""),
              HasSubstr("`r` uses itself, through `s`"));
  EXPECT_THAT(said("refactoring r() \"\" { ad_role(X); }", ""), HasSubstr("mean `add_role`"));
  EXPECT_THAT(said(r, "role_off(X);"), HasSubstr("mean `role_of`"));
  EXPECT_THAT(said(r, "role_of();"), HasSubstr("takes 1 argument, not 0 (write role_of(a))"));
  EXPECT_THAT(said(r, "role_of(b: X);"), HasSubstr("no parameter `b`"));
  EXPECT_THAT(said(r, "role_of(1);"), HasSubstr("`a` must be given a name"));
  EXPECT_THAT(said("refactoring r(a, b) \"\" {}", "r(X, a: Y);"), HasSubstr("given twice"));
}

TEST(Recipes, ExpansionIsBounded) {
  EXPECT_THAT(expanded(tower(40, "", "{0}(x);"), ""), HasSubstr("more than 32 deep"));
  EXPECT_THAT(expanded(tower(30, "", "{0}(x); {0}(x);"), "r30(a);"), HasSubstr("10000 steps"));
  EXPECT_THAT(
      expanded(tower(30, "", "{0}([x, x]);"), fmt::format("r30({});", std::string(9999, 'a'))),
      HasSubstr("error[limit]"));
  EXPECT_THAT(expanded(tower(30, "", "{0}([[[[[[[[[[x]]]]]]]]]]);"), "r30(a);"),
              HasSubstr("256 deep"));
}

}  // namespace
}  // namespace reparley::testing
