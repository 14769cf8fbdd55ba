#include <fmt/core.h>
#include <gmock/gmock.h>

#include "dsl/printer.hpp"
#include "refactorings/harness.hpp"
#include "testing/programs.hpp"

namespace reparley::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr std::string_view owing = R"(role A, B; prop p, q; commitment K = C(A, B, p, q);
    message A -> B : [!p] m means {p, CREATE(K)};)";

std::string towards(std::string_view target, std::string_view steps) {
  return complaints(fmt::format("protocol New {{ {} }} {}", target, migration(owing, steps)));
}

std::string of_protocol(std::string_view body) {
  return complaints(fmt::format("protocol P {{ role A, B; prop paid; {} }}", body));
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
      derives(owing, "map p -> x & y, K -> L; prop z; commitment N = C(B, A, z, x);",
              R"(role A, B; prop x, y, q, z; commitment N = C(B, A, z, x); L = C(A, B, x & y, q);
                         message A -> B : [!(x & y)] m means {x, y, CREATE(L)};)",
              ""));
}

TEST(Map, RefusesWhatMakesNoSense) {
  const auto said = [](auto* entries) { return complaints(migration(owing, entries)); };
  EXPECT_THAT(said("map z -> x;"), StartsWith("unknown-name"));
  EXPECT_THAT(said("map p -> x, p -> y;"), StartsWith("duplicate-name"));
  EXPECT_THAT(said("map K -> L & N;"), StartsWith("bad-map"));
  EXPECT_THAT(said("map A -> Z;"), HasSubstr("write `role`"));
  EXPECT_THAT(said("map role A -> B;"), StartsWith("duplicate-name"));
  EXPECT_THAT(said("map p -> K;"), StartsWith("duplicate-name"));
  EXPECT_THAT(said("commitment K = C(B, A, p, q);"), HasSubstr("map K -> K"));
  EXPECT_THAT(towards(owing, "map p -> qq;"), HasSubstr("did you mean `q`?"));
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
  const auto said = [](auto* steps) { return complaints(migration(owing, steps)); };
  EXPECT_THAT(said("rename_mesage(m, n);"), HasSubstr("did you mean `rename_message`?"));
  for (const auto* step : {"rename_message(m);", "add_role(Y, Z);", "add_role(1 + 2);",
                           R"(add_role("");)", "add_role(Z, on: m);", "add_message({A -> B : n});",
                           "add_message({A -> B : n}, on: m, on: m);", "add_role({A -> B : n});"}) {
    EXPECT_THAT(said(step), StartsWith("bad-step")) << step;
  }
}

TEST(Steps, SeveralRefusalsComeInOneRunButNotThoseThatFollowFromAnother) {
  const std::string said =
      complaints(migration(owing, "rename_message(x, y); rename_message(y, z); add_role(A);"));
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
    return towards(owing, fmt::format("chain A {{ {} }}", line));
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
  EXPECT_THAT(towards(owing, "chain A {} chain A {} chain Z {}"),
              AllOf(HasSubstr("chain `A` twice"), HasSubstr("no role `Z`")));
}

TEST(Chains, StandAloneAndNeedTheirTarget) {
  EXPECT_THAT(towards(owing, "add_role(Z); chain A {}"), HasSubstr("not both"));
  EXPECT_THAT(towards(owing, "prop z; chain A {}"), HasSubstr("declares nothing"));
  EXPECT_THAT(complaints(migration(owing, "chain A {}")), HasSubstr("declare protocol New"));
}

}  // namespace
}  // namespace reparley::testing
