#include <fmt/core.h>
#include <gmock/gmock.h>

#include "testing/programs.hpp"
#include "verification/adoption.hpp"
#include "verification/explorer/word_table.hpp"
#include "verification/renaming.hpp"
#include "verification/verifier.hpp"

namespace reparley::testing {
namespace {

using enum Verdict::Kind;
using ::testing::HasSubstr;

Verdict verdict_on(const std::string& text, const SearchOptions& options) {
  const auto program = program_of(text);
  Verdict verdict = verify(*program, *cast_of(*program), options);
  verdict.findings.clear();  // They point into the program.
  return verdict;
}

TEST(Limits, EndInUndecidedAndNeverInVerified) {
  const auto long_ago = std::chrono::steady_clock::now() - std::chrono::hours(1);
  for (const auto& [options, limit] :
       {std::pair{SearchOptions{.max_states = 10}, "10 states"},
        {SearchOptions{.allowance = {.time = std::chrono::seconds(1), .start = long_ago}},
         "time limit of 1s"},
        {SearchOptions{.allowance = {.memory = 1024}}, "memory limit of 1 KiB"}}) {
    const Verdict verdict = verdict_on(pay_via_check(), options);
    EXPECT_EQ(verdict.kind, undecided);
    EXPECT_THAT(verdict.cut_short->limit, HasSubstr(limit));
  }
}

TEST(Limits, ADeeperBoundMayBeLeftUnlessItWasAskedFor) {
  const Verdict deepening = verdict_on(pay_via_check(), {.max_states = 100});
  EXPECT_EQ(deepening.kind, verified);
  EXPECT_EQ(deepening.covered.size(), 1);
  EXPECT_EQ(deepening.cut_short->bound, (Bound{1, 2}));
  EXPECT_EQ(verdict_on(pay_via_check(), {.bound = Bound{1, 2}, .max_states = 100}).kind, undecided);
}

TEST(Reductions, ManyConversationsCostNoMoreThanOne) {
  const auto states = [](std::uint32_t conversations, bool reduce) {
    return verdict_on(pay_via_check(), {.bound = Bound{conversations, 1}, .reduce = reduce})
        .covered.at(0)
        .states;
  };
  EXPECT_EQ(states(8, true), states(1, true));
  EXPECT_LT(states(1, true), states(1, false));
  EXPECT_GT(states(2, false), 4 * states(1, false));
}

TEST(Renaming, IsOnlyWhatChangesNothingButNames) {
  const auto only = [](std::string_view steps) {
    return only_renames(
        *program_of(fmt::format("{} migration M from Pay to Q {{ {} }}", pay(), steps)));
  };
  EXPECT_TRUE(only(
      "map pay -> paid, Cpay -> K; rename_message(payMsg, m); map_role(Payer, P); add_role(X);"));
  for (const auto* steps :
       {"map pay -> promise;", "map pay -> a & b;",
        "rename_message(payMsg, {Payer -> Payee : [!pay] m means {pay}});",
        "rename_message(promiseMsg, {Payer -> Payee : m means {promise, CREATE(Cpay), pay}});",
        "map Cpay -> K; commitment K = C(Payee, Payer, promise, pay);",
        "add_message({Payer -> Payee : hi}, on: init);"}) {
    EXPECT_FALSE(only(steps)) << steps;
  }
}

TEST(Adoption, HasEachMixOnceAndTheDefaultFirst) {
  const auto program = program_of(pay_via_check());
  const std::vector<Cast> mixes = *every_mix(*program);
  EXPECT_EQ(std::set(mixes.begin(), mixes.end()).size(), 8);
  EXPECT_EQ(mixes.front(), *cast_of(*program));
  EXPECT_EQ(
      every_mix(
          *program_of(
              "protocol P { role A, B, C, D, E, F, G, H, I, J, K; } migration M from P to Q {}"))
          .error()
          .code,
      "limit");
}

TEST(WordTable, NumbersEachSequenceOnce) {
  explorer::WordTable table;
  for (const bool is_new : {true, false}) {
    for (std::uint32_t i = 0; i < 1000; ++i) {
      EXPECT_EQ(table.insert(explorer::Words(i % 7 + 1, i)), std::pair(i, is_new));
    }
  }
  EXPECT_EQ(table.copy(8), (explorer::Words{8, 8}));
}

}  // namespace
}  // namespace reparley::testing
