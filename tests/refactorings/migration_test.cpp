#include <fmt/core.h>
#include <gmock/gmock.h>

#include "dsl/printer.hpp"
#include "protocols/notation.hpp"
#include "refactorings/harness.hpp"
#include "testing/programs.hpp"

namespace reparley::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr std::string_view indebted = R"(role A, B; prop p, q; commitment K = C(A, B, p, q);
    message A -> B : [!p] m means {p, CREATE(K)};)";

std::string towards(std::string_view target, std::string_view steps) {
  return complaints(fmt::format("protocol New {{ {} }} {}", target, migration(indebted, steps)));
}

std::string of_protocol(std::string_view body) {
  return complaints(fmt::format("protocol P {{ role A, B; prop paid; {} }}", body));
}

/// `text` for each number below `count`, with that number as `{0}` and the next as `{1}`.
std::string numbered(std::string_view text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += fmt::format(fmt::runtime(text), i, i + 1);
  return all;
}

TEST(Migration, PayToPayViaCheckMakesTheChainsOfFigure5) {
  const Lineage lineage = lineage_of(pay_via_check());
  std::vector<std::string> lines;
  for (const Chain& chain : lineage.migrations[0].chains) {
    for (const Interceptor& each : chain.interceptors) {
      lines.push_back(fmt::format("{} {} {}", chain.role.text, *each.step + 1, to_text(each)));
    }
  }
  EXPECT_THAT(
      lines, ::testing::ElementsAre("Payer 2 on snd promiseMsg to Payee do snd chooseMsg to Payee;",
                                    "Payer 3 on rcv acctMsg do rcv init;",
                                    "Payer 3 on rcv init do snd openMsg to Bank;",
                                    "Payer 4 on snd payMsg to Payee do snd depositMsg to Bank;",
                                    "Payer 4 on rcv confirmMsg do snd checkMsg to Payee;",
                                    "Payee 2 on rcv chooseMsg do rcv promiseMsg;",
                                    "Payee 4 on rcv checkMsg do snd redeemMsg to Bank;",
                                    "Payee 4 on rcv payBMsg do rcv payMsg;",
                                    "Bank 3 on rcv openMsg do snd acctMsg to Payer;",
                                    "Bank 4 on rcv depositMsg do snd confirmMsg to Payer;",
                                    "Bank 4 on rcv redeemMsg do snd payBMsg to Payee;"));
}

TEST(Map, ReadsOldNamesInADerivedTarget) {
  EXPECT_TRUE(
      derives(indebted, "map p -> x & y, K -> L; prop z; commitment N = C(B, A, z, x);",
              R"(role A, B; prop x, y, q, z; commitment N = C(B, A, z, x); L = C(A, B, x & y, q);
                         message A -> B : [!(x & y)] m means {x, y, CREATE(L)};)",
              ""));
}

TEST(Map, KeepsAConjunctionFlatThroughAnyNumberOfMigrations) {
  const Lineage lineage = lineage_of(
      "protocol V0 { role A, B; prop p, q; message A -> B : [!p] m; }" +
      numbered("migration M{0} from V{0} to V{1} {{ map p -> p & q, q -> p & q; }}", 300));
  EXPECT_EQ(to_text(lineage.versions.back().messages[0].guard), "!(p & q)");
}

TEST(Map, RefusesWhatMakesNoSense) {
  const auto said = [](auto* entries) { return complaints(migration(indebted, entries)); };
  EXPECT_THAT(said("map z -> x;"), StartsWith("unknown-name"));
  EXPECT_THAT(said("map p -> x, p -> y;"), StartsWith("duplicate-name"));
  EXPECT_THAT(said("map K -> L & N;"), StartsWith("bad-map"));
  EXPECT_THAT(said("map A -> Z;"), HasSubstr("write `role`"));
  EXPECT_THAT(said("map role A -> B;"), StartsWith("duplicate-name"));
  EXPECT_THAT(said("map p -> K;"), StartsWith("duplicate-name"));
  EXPECT_THAT(said("commitment K = C(B, A, p, q);"), HasSubstr("map K -> K"));
  EXPECT_THAT(towards(indebted, "map p -> qq;"), HasSubstr("did you mean `q`?"));
}

TEST(Target, MayDifferInOrderAndInHowGuardsAreWritten) {
  EXPECT_EQ(towards(R"(role B, A; prop extra, q, p; commitment K = C(A, B, p & p, q);
                       message A -> B : [!(p | p & q)] m means {CREATE(K), p};)",
                    ""),
            "");
}

TEST(Target, EachDifferenceIsNamed) {
  const std::string said = towards(R"(role A, B, Z; prop p, q; commitment K = C(B, A, p, q);
      message A -> B : order means {p, CREATE(K)};)",
                                   "rename_message(m, ordre);");
  EXPECT_THAT(said, AllOf(StartsWith("target-mismatch"), HasSubstr("the role `Z`, but no step"),
                          HasSubstr("`K = C(B, A, p, q)`, but the steps give `K = C(A, B, p, q)`"),
                          HasSubstr("`ordre`, which `New` lacks (did you mean `order`?)")));
  EXPECT_THAT(towards(R"(role A, B; prop p, q; commitment K = C(A, B, p, q);
                         message A -> B : m means {p, CREATE(K)};)",
                      ""),
              HasSubstr("the steps give `A -> B : [!p] m"));
}

TEST(Steps, AMalformedOneIsNoRefusal) {
  const auto said = [](auto* steps) { return complaints(migration(indebted, steps)); };
  EXPECT_THAT(said("rename_mesage(m, n);"), HasSubstr("did you mean `rename_message`?"));
  for (const auto* step : {"rename_message(m);", "add_role(Y, Z);", "add_role(1 + 2);",
                           R"(add_role("");)", "add_role(Z, on: m);", "add_message({A -> B : n});",
                           "add_message({A -> B : n}, on: m, on: m);", "add_role({A -> B : n});"}) {
    EXPECT_THAT(said(step), StartsWith("bad-step")) << step;
  }
}

TEST(Steps, SayWhatKindOfArgumentTheyExpect) {
  std::string deep;
  for (std::size_t i = 0; i <= Json::default_max_depth; ++i) deep += ".a";
  for (const auto& [step, words] : std::vector<std::pair<std::string, std::string>>{
           {"optimise_chains(retire: 1);", "expected `true` or `false`"},
           {R"(split_message(m, a, b, within: "0s");)", "leaves no time"},
           {"add_procedure(A, m, {A -> B : n});", "expected an expression"},
           {R"(map_values(m, .a, {"x": .b});)", "expected a string, a number"},
           {R"(add_field(m, .a, value: 1, "type": 1);)", "expected a type"},
           {"close_object(from(A, B));", "`from` takes one name"},
           {"close_object(m, " + deep + ");", "as deep as this path"}}) {
    EXPECT_THAT(complaints(migration(indebted, step)),
                AllOf(StartsWith("bad-step"), HasSubstr(words)));
  }
}

TEST(Steps, SeveralRefusalsComeInOneRunButNotThoseThatFollowFromAnother) {
  const std::string said =
      complaints(migration(indebted, "rename_message(x, y); rename_message(y, z); add_role(A);"));
  EXPECT_THAT(said, AllOf(HasSubstr("`x`"), Not(HasSubstr("`y`")), HasSubstr("role `A`")));
}

TEST(Line, MigrationsRunOldestFirstWhereverTheyStand) {
  const Lineage lineage =
      lineage_of("migration N from Q to R {} migration M from P to Q {} protocol P { role A; }");
  EXPECT_THAT(names_in(lineage.versions), ::testing::ElementsAre("P", "Q", "R"));
}

TEST(Line, HasNoForkGapOrCycle) {
  for (const auto* more :
       {"migration N from P to R {}", "migration N from Q to P {}",
        "protocol X {} migration N from X to Y {}", "protocol X {} migration N from X to Q {}",
        "migration N from X to X {}"}) {
    EXPECT_THAT(complaints(fmt::format("protocol P {{}} migration M from P to Q {{}} {}", more)),
                StartsWith("broken-line"))
        << more;
  }
  EXPECT_THAT(complaints("protocol Pay {} migration M from pay to Q {}"), HasSubstr("mean `Pay`?"));
  EXPECT_THAT(complaints("// nothing"), StartsWith("empty"));
  EXPECT_THAT(complaints("protocol P {} protocol Q {}"), StartsWith("unused-protocol"));
}

TEST(Allowance, BoundsEachWayInWhichAShortFileMultiplies) {
  const std::string protocol =
      fmt::format("protocol V0 {{ role A, B, X; prop p; message {} A -> B : wide({}); }}",
                  numbered("A -> B : [p] m{0};", 100), numbered("f{0}: any,", 100));
  const auto one = [](const std::string& body) {
    return "migration M from V0 to V1 {" + body + "}";
  };
  for (const std::string& migrations :
       {numbered("migration M{0} from V{0} to V{1} {{}}", 100),
        one("map p -> " + numbered("p{0} & ", 100) + "q;"),
        one("map_role(A, " + std::string(20'000, 'A') + ");"),
        one(fmt::format("add_middleman(wide, {} via: [{}]);", numbered("h{0},", 101),
                        numbered("X, A,", 50)))}) {
    EXPECT_EQ(complaints(protocol + migrations), "");
    EXPECT_THAT(complaints(protocol + migrations, std::size_t{1024} * 1024),
                AllOf(StartsWith("limit"), HasSubstr("more than 1 MiB")));
  }
}

TEST(Protocol, NamesAreDeclaredOnce) {
  for (const auto* twice :
       {"role A;", "prop paid;", "commitment paid = C(A, B, true, true);",
        "message A -> B : m; B -> A : m;", "message A -> B : m(x: [{a: any, a: any}]);"}) {
    EXPECT_THAT(of_protocol(twice), StartsWith("duplicate-name")) << twice;
  }
}

TEST(Protocol, StatementsMustMakeSense) {
  EXPECT_THAT(of_protocol("message A -> Z : [piad] m;"),
              AllOf(HasSubstr("no role `Z`"), HasSubstr("did you mean `paid`?")));
  EXPECT_THAT(of_protocol("message A -> A : m;"), HasSubstr("to itself"));
  EXPECT_THAT(of_protocol("message A -> B : m means {paid, CLR(paid)};"), HasSubstr("both sets"));
  EXPECT_THAT(of_protocol("message A -> B : m means {CREATE(paid)};"),
              HasSubstr("is a proposition"));
  const std::string debt = "commitment K = C(A, B, true, paid); message A -> B : ";
  EXPECT_THAT(of_protocol(debt + "[K] m;"), HasSubstr("`CREATE(K)`"));
  EXPECT_THAT(of_protocol(debt + "m means {TRANSFER(K)};"), StartsWith("no-successor"));
}

TEST(Chains, AMisspellingIsNeverASilentNoOp) {
  const auto said = [](auto* line) {
    return towards(indebted, fmt::format("chain A {{ {} }}", line));
  };
  EXPECT_EQ(said("on snd m do snd inner; on snd inner to B do snd m;"), "");
  EXPECT_THAT(said("on snd mm do snd mm;"), HasSubstr("did you mean `m`?"));
  EXPECT_THAT(said("on rcv m do {}"), HasSubstr("did you mean `snd m`?"));
  EXPECT_THAT(said("on snd m to A do {}"), HasSubstr("goes to `B`, not `A`"));
  EXPECT_THAT(said("on snd m to Z do {}"), HasSubstr("no role `Z`"));
  EXPECT_THAT(said("on snd m if totl do set total = 1;"), HasSubstr("did you mean `total`?"));
  EXPECT_THAT(said("on snd m do set x = uid();"), HasSubstr("did you mean `uuid`?"));
  EXPECT_THAT(said("on snd m do set x = round(1);"), HasSubstr("takes 2 arguments"));
  EXPECT_THAT(said("on snd m if has(1) do {}"), HasSubstr("takes a path"));
  EXPECT_THAT(towards(indebted, "chain A {} chain A {} chain Z {}"),
              AllOf(HasSubstr("chain `A` twice"), HasSubstr("no role `Z`")));
}

TEST(Chains, ReadOnlyTheVariablesThatTheirOwnRoleSets) {
  EXPECT_THAT(
      towards(indebted, "chain A { on snd m do set x = 1; } chain B { on rcv m if x do {} }"),
      HasSubstr("the chain of `B` has no variable `x`"));
  EXPECT_EQ(complaints(R"(
      protocol P { role A; } protocol Q { role A; } protocol S { role Z; }
      migration M from P to Q { chain A { on rcv init do set x = 1; } }
      migration N from Q to R { map_role(A, Y); }
      migration O from R to S { map role Y -> Z; chain Z { on rcv init if x == 1 do rcv init; } })"),
            "");
}

TEST(Chains, AReactionThatNothingReachesGetsAWarning) {
  const auto said = [](auto* role, auto* first, auto* second) {
    return towards("role A, B; message A -> B : n;",
                   fmt::format("chain {} {{ {} {} }}", role, first, second));
  };
  const auto* check_send = R"(on snd n if .sum > 9 do error "too much";)";
  const auto* check_receipt = R"(on rcv n if .sum > 9 do error "too much";)";
  EXPECT_EQ(said("A", "on snd m do snd n;", check_send), "");
  EXPECT_THAT(said("A", check_send, "on snd m do snd n;"), StartsWith("dead-reaction"));
  EXPECT_EQ(said("B", "on rcv n do rcv m;", check_receipt), "");
  EXPECT_THAT(said("B", check_receipt, "on rcv n do rcv m;"), HasSubstr("no `rcv n` gets here"));
  EXPECT_THAT(said("A", "on snd m to B do snd n;", "on snd m do {}"), StartsWith("dead-reaction"));
  EXPECT_EQ(said("A", "on snd m if .sum > 9 do snd n;", "on snd m do {}"), "");
  EXPECT_EQ(said("A", "on snd m do snd n;", "kill snd m;"), "");
}

TEST(Chains, WhatStepsPutInThemIsCheckedToo) {
  const auto said = [](auto* step) { return complaints(migration(indebted, step)); };
  EXPECT_THAT(said("add_procedure(A, m, nope(1));"), HasSubstr("no procedure `nope`"));
  EXPECT_THAT(said("add_procedure(A, m, has(1));"), HasSubstr("takes a path"));
  EXPECT_THAT(said("add_reaction(A, {on snd m do take s as x;});"), HasSubstr("no slot `s`"));
  EXPECT_THAT(said("add_reaction(A, {on snd m do start t after 1s;});"), HasSubstr("`on timeout`"));
}

TEST(Chains, StandAloneAndNeedTheirTarget) {
  EXPECT_THAT(towards(indebted, "add_role(Z); chain A {}"), HasSubstr("not both"));
  EXPECT_THAT(towards(indebted, "prop z; chain A {}"), HasSubstr("declares nothing"));
  EXPECT_THAT(complaints(migration(indebted, "chain A {}")), HasSubstr("declare protocol New"));
}

}  // namespace
}  // namespace reparley::testing
