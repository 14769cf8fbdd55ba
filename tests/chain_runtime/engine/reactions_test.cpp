#include <fmt/core.h>
#include <gmock/gmock.h>

#include "testing/programs.hpp"
#include "testing/scenario.hpp"

namespace reparley {
namespace {

using testing::Scenario;
using testing::Words;

/// Two alike versions in which A sends `a`, `b` and `c`, and B sends `x` and `y`.
std::string with_chains(std::string_view chains) {
  constexpr std::string_view body = R"({ role A, B; prop once; message
      A -> B : a; A -> B : b; A -> B : c(n?: number); B -> A : x; B -> A : [!once] y means {once}; })";
  return fmt::format("protocol One {0} protocol Two {0} migration M from One to Two {{ {1} }}",
                     body, chains);
}

TEST(Reactions, ASendMeetsTheFirstLineFirstAndAReceiptTheLast) {
  Scenario scenario(with_chains(R"(
      chain A { on snd a do snd b; on snd b do snd c; on snd a do error "passed over"; }
      chain B { on rcv c do error "passed over"; on rcv b do rcv a; on rcv c do rcv b; })"));
  scenario.send("A a");
  EXPECT_EQ(scenario.wire(), Words{"c"});
  EXPECT_EQ(scenario.delivered(), Words{"a"});
}

TEST(Reactions, OperationsRunInOrderAndDepthFirst) {
  Scenario scenario(with_chains(R"(chain A {
      on snd a do { set n = 1; snd b; set n = n + 1; snd c with { .n = n; }; }
      on snd b do { set n = n * 10; snd b with { .n = n; }; } })"));
  EXPECT_EQ(scenario.send("A a").bodies(), (Words{R"({"n":10})", R"({"n":11})"}));
}

TEST(Reactions, AFalseConditionLetsTheMessageGoOn) {
  Scenario scenario(
      with_chains("chain A { on snd a if .n > 5 do snd b; on snd a if .n == 0 do {} }"));
  scenario.send("A a", R"({"n":6})").send("A a", R"({"n":0})").send("A a", R"({"n":1})");
  EXPECT_EQ(scenario.wire(), (Words{"b", "a"}));
}

TEST(Reactions, VariablesBelongToTheirConversationButAllSeeThoseOfInit) {
  Scenario scenario(with_chains(R"(chain A {
      on rcv init do { set n = 100; rcv init; }
      on snd a do { set n = n + 1; snd a with { . = n; }; } })"));
  scenario.send("A a").send("A a").send("A a", "{}", "c2");
  EXPECT_EQ(scenario.bodies(), (Words{"101", "102", "101"}));
}

TEST(Reactions, AnEventIsAllOrNothing) {
  for (const auto& [ending, code] : {std::pair{R"(error "no")", "error-reached"},
                                     {"snd b", "kill-reached"},
                                     {R"(snd c with { .n = "text"; })", "bad-field"},
                                     {R"(call require(false, "no"))", "error-reached"}}) {
    Scenario scenario(with_chains(fmt::format(R"(chain A {{
        on snd a if .fail do {{ set n = 1; snd c; rcv x; {}; }}
        on snd a do snd a with {{ . = n ?? 0; }};
        kill snd b; }})",
                                              ending)));
    scenario.send("A a", R"({"fail":true})").send("A a");
    EXPECT_EQ(scenario.dead(), Words{code});
    EXPECT_EQ(scenario.wire(), Words{"a"});
    EXPECT_EQ(scenario.bodies(), Words{"0"});
  }
}

TEST(Reactions, AGuardSeesWhatTheSameEventHasSent) {
  Scenario scenario(with_chains("chain B { on snd x do { snd y; snd y; } }"));
  EXPECT_EQ(scenario.send("B x").send("B y").dead(), Words{"guard-violated"});
  EXPECT_EQ(scenario.wire(), Words{"y"});
}

TEST(Reactions, ALocalAnswerCountsAsADelivery) {
  Scenario scenario(R"(
      protocol One { role A, B; prop ok; message A -> B : ask; B -> A : grant means {ok}; A -> B : [ok] use; }
      protocol Two { role A, B; message A -> B : use; }
      migration M from One to Two { chain A { on snd ask do rcv grant; } })");
  scenario.send("A use").send("A ask").send("A use");
  EXPECT_EQ(scenario.dead(), Words{"guard-violated"});
  EXPECT_EQ(scenario.delivered(), (Words{"grant", "use"}));
}

TEST(Reactions, WhatNoChainTranslatesIsADeadLetter) {
  Scenario scenario(R"(
      protocol One { role A, B; message A -> B : old; A -> B : other; }
      protocol Two { role A, B, C; message A -> B : new; A -> C : aside; }
      migration M from One to Two { chain A { on snd other do { snd new; snd aside; } } })");
  scenario.send("A old").send("A other").send("A nope").send("B old").send("C old");
  EXPECT_EQ(scenario.dead(), (Words{"guard-violated", "unexpected-message", "not-delivered",
                                    "unknown-type", "wrong-sender", "wrong-sender"}));
}

TEST(Limits, TheHopLimitStopsALoopBetweenChains) {
  Scenario scenario(with_chains("chain A { on rcv x do snd a; } chain B { on rcv a do snd x; }"));
  EXPECT_EQ(scenario.send("A a").dead(), Words{"loop"});
  EXPECT_EQ(scenario.wire().size(), 256);
}

TEST(Limits, ALoopThatBranchesStopsToo) {
  Scenario scenario(with_chains(
      "chain A { on rcv x do { snd a; snd a; } } chain B { on rcv a do { snd x; snd x; } }"));
  EXPECT_THAT(scenario.send("A a").dead(), ::testing::Contains("loop"));
  EXPECT_LT(scenario.wire().size(), 1100);
}

TEST(Limits, ALoopInsideOneChainStops) {
  Scenario scenario(with_chains("chain A { on rcv x do snd a; on snd a do rcv x; }"));
  EXPECT_EQ(scenario.send("A a").dead(), Words{"loop"});
}

TEST(Limits, ABodyCannotGrowWithoutEnd) {
  for (const auto* growth : {"[.]", "[., .]"}) {
    Scenario scenario(with_chains(fmt::format(
        "chain A {{ on rcv x do snd a with {{ . = {}; }}; on snd a do rcv x; }}", growth)));
    EXPECT_EQ(scenario.send("A a").dead(), Words{"limit"});
  }
}

TEST(Limits, AChainMayBeLongerThanTheStackIsDeep) {
  std::string chain;
  for (int i = 0; i < 20'000; ++i) chain += "on snd a do snd a;\n";
  EXPECT_EQ(Scenario(with_chains("chain A {" + chain + "}")).send("A a").delivered(), Words{"a"});
}

TEST(Init, OtherConversationsWaitUntilItHasReachedTheTop) {
  Scenario scenario(with_chains("chain B { on rcv init do {} }"));
  EXPECT_THAT(scenario.send("A a").delivered(), ::testing::IsEmpty());
  scenario.simulator().finish();
  EXPECT_EQ(scenario.dead(), Words{"not-delivered"});
}

TEST(Init, WhatWasSetAsideGoesOnInOrderWhenAnUpgradedPartnerAnswers) {
  Scenario scenario(testing::pay_via_check(), {"Bank=PayViaCheck"});
  scenario.send("Payer promiseMsg").send("Payer payMsg");
  EXPECT_EQ(scenario.wire(), Words{"openMsg"});
  scenario.send("Bank acctMsg", "{}", "");
  EXPECT_EQ(scenario.wire(), (Words{"openMsg", "acctMsg", "chooseMsg", "depositMsg"}));
}

TEST(Init, EachMigrationHasItsOwnAndTheOldestGoesFirst) {
  Scenario scenario(R"(
      protocol One { role A, B; }
      migration M from One to Two {
        prop open; add_message({A -> B : hi}, {B -> A : ho means {open}}, on: init); }
      migration N from Two to Three { add_message({A -> B : [open] more}, on: init); })");
  EXPECT_EQ(scenario.wire(), (Words{"hi", "ho", "more"}));
  EXPECT_THAT(scenario.dead(), ::testing::IsEmpty());
}

TEST(Init, AnOldAgentCannotSpeakInItsConversation) {
  EXPECT_EQ(Scenario(testing::pay_via_check()).send("Payer promiseMsg", "{}", "").dead(),
            Words{"bad-conversation"});
}

}  // namespace
}  // namespace reparley
