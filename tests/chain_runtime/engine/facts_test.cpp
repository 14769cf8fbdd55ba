#include <gmock/gmock.h>

#include "chain_runtime/engine/agent_past.hpp"
#include "testing/programs.hpp"
#include "testing/scenario.hpp"

namespace reparley {
namespace {

using ::testing::IsEmpty;
using testing::Scenario;
using testing::Words;

constexpr std::string_view shop = R"(
    protocol Shop {
      role Buyer, Seller;
      prop shipped, busy, withdrawn;
      message
        Seller -> Buyer : ship means {shipped};
        Buyer -> Seller : [!shipped & !withdrawn] withdraw means {withdrawn};
        Buyer -> Seller : [shipped] thank;
        Buyer -> Seller : [!busy] ask means {busy};
        Seller -> Buyer : [busy] answer means {CLR(busy)};
    }
    migration M from Shop to Store { rename_message(answer, reply); rename_message(withdraw, retract); })";

TEST(CausalFacts, ASendThatMayHaveCrossedADeliveryPasses) {
  Scenario scenario(shop);
  scenario.send("Seller ship").send("Buyer ask").send("Buyer withdraw");
  EXPECT_THAT(scenario.dead(), IsEmpty());
  EXPECT_EQ(scenario.send("Buyer withdraw").dead(), Words{"guard-violated"});
}

TEST(CausalFacts, AnAgentCannotUnseeWhatItHasAnswered) {
  Scenario scenario(shop);
  scenario.send("Seller ship").send("Buyer thank").send("Buyer withdraw");
  EXPECT_EQ(scenario.dead(), Words{"guard-violated"});
}

TEST(CausalFacts, AClearedPropositionCanBeSetAgainWhoeverHasUpgraded) {
  for (const bool upgraded : {false, true}) {
    Scenario scenario(shop, upgraded ? Words{"Seller=Store"} : Words{});
    for (int round = 0; round < 200; ++round) {
      scenario.send("Buyer ask").send(upgraded ? "Seller reply" : "Seller answer");
    }
    EXPECT_THAT(scenario.dead(), IsEmpty());
    EXPECT_EQ(scenario.send("Buyer ask").send("Buyer ask").dead(), Words{"guard-violated"});
  }
}

TEST(CausalFacts, AMiddlemanLeaksNothingFromOneRelayIntoAnother) {
  Scenario scenario(R"(
      protocol P { role A, B, C; prop told;
        message A -> B : tell means {told}; B -> C : hello; C -> A : [!told] ask; }
      migration M from P to Q {
        add_role(Post);
        add_middleman(tell, tellIn, tellOut, via: Post);
        add_middleman(ask, {C -> Post : askIn}, {Post -> A : [!told] askOut});
      })");
  EXPECT_THAT(scenario.send("A tell").send("C ask").dead(), IsEmpty());
}

TEST(CausalFacts, AMessageFromAnUpgradedSenderReadsOldFactsThroughTheMap) {
  Scenario scenario(R"(
      protocol P { role A, B, C; prop paid;
        message A -> B : pay means {paid}; B -> C : note; C -> A : [paid] thank; }
      migration M from P to Q { map paid -> sent & booked; })",
                    {"A=Q", "B=Q"});
  scenario.send("B note").send("C thank").send("A pay").send("B note").send("C thank");
  EXPECT_EQ(scenario.dead(), Words{"guard-violated"});
  EXPECT_EQ(scenario.delivered().back(), "thank");
}

TEST(CausalFacts, AnOldPayeeIsPaidByAnUpgradedPayer) {
  Scenario scenario(testing::pay_via_check(), {"Payer=PayViaCheck"});
  for (const auto* type : {"openMsg", "chooseMsg", "depositMsg", "checkMsg"}) {
    scenario.send(std::string("Payer ") + type);
  }
  EXPECT_EQ(scenario.delivered(), (Words{"acctMsg", "promiseMsg", "confirmMsg", "payMsg"}));
  EXPECT_EQ(scenario.state_of("Cpay"), "discharged");
}

TEST(AgentPast, StaysSmallWhileAnAgentSaysNothing) {
  AgentPast past;
  Facts facts;
  for (int i = 0; i < 1000; ++i) {
    facts.make(0, i % 2 == 0);
    record_delivery(past, facts, std::array<FactId, 1>{0});
    record_delivery(past, facts, std::array<FactId, 1>{0});
  }
  EXPECT_EQ(past.deliveries.size(), most_doubts);
  EXPECT_EQ(ways_to_send(past, {}, {}).back().facts, facts);
}

constexpr std::string_view loan = R"(
    protocol Loan {
      role Reader, Library, Friend;
      prop lent, returned;
      commitment
        Cback = C(Reader, Library, lent, returned) within 30d;
        Cheir = C({Reader, Friend}, {Library}, lent, returned);
      message
        Reader -> Library : borrow means {CREATE(Cback)};
        Library -> Reader : [CREATE(Cback) & !CANCEL(Cback)] lend means {lent};
        Reader -> Library : giveBack means {returned};
        Reader -> Library : quit means {CANCEL(Cback)};
        Reader -> Library : handOn means {TRANSFER(Cback), CREATE(Cheir)};
        Library -> Reader : waive means {RELEASE(Cback)};
        Library -> Reader : reset means {CLR(lent), CLR(returned)};
    })";

std::string state_after(const Words& sends, std::string_view commitment = "Cback") {
  Scenario scenario(loan);
  scenario.send("Reader borrow");
  for (const std::string& said : sends) {
    if (const auto duration = parse_duration(said)) {
      scenario.simulator().wait(*duration);
    } else {
      scenario.send(said);
    }
  }
  return scenario.dead().empty() ? scenario.state_of(commitment) : scenario.dead().front();
}

TEST(Commitments, GoThroughTheirLifeCycle) {
  EXPECT_EQ(state_after({}), "conditional");
  EXPECT_EQ(state_after({"Library lend"}), "detached");
  EXPECT_EQ(state_after({"Library lend", "Library reset"}), "conditional");
  EXPECT_EQ(state_after({"Library lend", "Reader giveBack"}), "discharged");
  EXPECT_EQ(state_after({"Library lend", "Library waive"}), "released");
  EXPECT_EQ(state_after({"Reader quit"}), "cancelled");
  EXPECT_EQ(state_after({"Library lend", "Reader quit"}), "violated");
  EXPECT_EQ(state_after({"Library lend", "Reader handOn"}), "transferred");
  EXPECT_EQ(state_after({"Library lend", "Reader handOn"}, "Cheir"), "detached");
}

TEST(Commitments, AnEndingStays) {
  EXPECT_EQ(state_after({"Reader giveBack", "Library reset"}), "discharged");
  EXPECT_EQ(state_after({"Reader giveBack", "Reader quit"}), "discharged");
  EXPECT_EQ(state_after({"Library waive", "Reader giveBack"}), "released");
}

TEST(Commitments, TheTimeAllowedRunsFromWhenTheyAreDetached) {
  EXPECT_EQ(state_after({"99d", "Library lend", "29d"}), "detached");
  EXPECT_EQ(state_after({"Library lend", "29d", "Reader giveBack", "9d"}), "discharged");
  EXPECT_EQ(state_after({"Library lend", "30d", "Reader giveBack"}), "violated");
  EXPECT_EQ(state_after({"Library lend", "20d", "Library reset", "Library lend", "20d"}),
            "detached");
}

}  // namespace
}  // namespace reparley
