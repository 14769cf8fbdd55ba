#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>

#include "chain_runtime/host/rig.hpp"
#include "testing/programs.hpp"

namespace reparley::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// Pay, and then versions that each rename the payment.
std::string renamed_pay(int times) {
  std::string spec = pay();
  for (int n = 2; n <= times + 1; ++n) {
    const std::string before = n == 2 ? "" : std::to_string(n - 1);
    spec += fmt::format("migration To{0} from Pay{1} to Pay{0} {{ rename_message({2}, pay{0}); }}",
                        n, before, n == 2 ? "payMsg" : "pay" + before);
  }
  return spec;
}

class Upgrade : public ::testing::Test {
 protected:
  Upgrade() { rig.start_all(); }

  /// Pays in a new conversation, and gives the version that it had.
  std::string version_of_a_payment() {
    const std::string name = fmt::format("p{}", ++payments);
    rig.send("alice", message("promiseMsg", name));
    rig.send("alice", message("payMsg", name));
    EXPECT_THAT(rig.news("bob"),
                ElementsAre("promiseMsg " + name + " {}", "payMsg " + name + " {}"));
    return version_of(name);
  }

  std::string version_of(const std::string& conversation) {
    const auto sql =
        fmt::format("SELECT version FROM conversations WHERE name = '{}'", conversation);
    return rig.query("bob", sql.c_str()).at(0);
  }

  void give(const std::string& party) {
    ASSERT_TRUE(rig.is_running(party) ? rig.upgrade(party) : rig.start(party));
    rig.settle();
  }

  void give_all(const std::string& spec) {
    rig.deploy(spec, {});
    give("alice");
    give("bob");
    if (spec == pay_via_check()) give("bank");
  }

  std::string refusal_of(const std::string& spec, const Rig::Options& options) {
    rig.deploy(spec, options);
    const Status deployed = rig.upgrade("alice");
    return deployed ? "" : deployed.error().message;
  }

  Rig rig{pay()};
  int payments = 0;
};

class UpgradeInOrder : public Upgrade,
                       public ::testing::WithParamInterface<std::array<const char*, 3>> {};

TEST_P(UpgradeInOrder, MovesNewConversationsOnceAllAreReadyAndLetsOpenOnesFinish) {
  rig.send("alice", message("promiseMsg", "open"));
  rig.frames("bob");
  rig.deploy(pay_via_check(), {});
  for (const char* party : GetParam()) {
    EXPECT_EQ(version_of_a_payment(), "Pay") << "before " << party;
    give(party);
  }
  EXPECT_EQ(version_of_a_payment(), "PayViaCheck");
  rig.send("alice", message("payMsg", "open"));
  EXPECT_THAT(rig.news("bob"), ElementsAre("payMsg open {}"));
  EXPECT_EQ(version_of("open"), "Pay");
  EXPECT_THAT(rig.log(), Not(HasSubstr("error[")));
}

INSTANTIATE_TEST_SUITE_P(
    Any, UpgradeInOrder,
    ::testing::Values(std::array{"alice", "bank", "bob"}, std::array{"alice", "bob", "bank"},
                      std::array{"bank", "alice", "bob"}, std::array{"bank", "bob", "alice"},
                      std::array{"bob", "alice", "bank"}, std::array{"bob", "bank", "alice"}));

TEST_F(Upgrade, IsRolledBackByAnyOnePartyAndStaysSoAfterARestart) {
  give_all(pay_via_check());
  rig.send("alice", message("promiseMsg", "open"));
  ASSERT_TRUE(rig.party("bob").roll_back());
  rig.crash("bob");
  rig.start_all();
  rig.send("alice", message("payMsg", "open"));
  EXPECT_THAT(rig.news("bob"), ElementsAre("promiseMsg open {}", "payMsg open {}"));
  EXPECT_EQ(version_of("open"), "PayViaCheck");
  EXPECT_EQ(version_of_a_payment(), "Pay");
  EXPECT_THAT(rig.party("bob").roll_back().error().message, HasSubstr("no version before Pay"));
  give("bob");
  EXPECT_EQ(version_of_a_payment(), "PayViaCheck");
  EXPECT_THAT(rig.query("bob", "SELECT action || ' ' || version FROM deploys"),
              ElementsAre("start Pay", "deploy PayViaCheck", "rollback Pay", "deploy PayViaCheck"));
}

TEST_F(Upgrade, LeavesWaitingMessagesInTheirOwnVersion) {
  rig.crash("bob");
  for (int seq = 1; seq <= 3; ++seq)
    rig.send("alice", numbered(seq == 1 ? "promiseMsg" : "payMsg", "c1", seq));
  give_all(renamed_pay(1));
  EXPECT_THAT(rig.news("bob"), ElementsAre("promiseMsg c1 1", "payMsg c1 2", "payMsg c1 3"));
  EXPECT_EQ(version_of("c1"), "Pay");
  EXPECT_EQ(version_of_a_payment(), "Pay2");
}

TEST_F(Upgrade, GoesToTheNewestVersionThatAllHave) {
  rig.deploy(renamed_pay(2), {});
  give("alice");
  rig.deploy(renamed_pay(1), {});
  give("bob");
  EXPECT_EQ(version_of_a_payment(), "Pay2");
  give_all(renamed_pay(2));
  EXPECT_EQ(version_of_a_payment(), "Pay3");
  EXPECT_EQ(*rig.party("alice").roll_back(), 0);
}

TEST_F(Upgrade, NeverUsesAVersionThatTwoPartiesDefineDifferently) {
  rig.deploy(renamed_pay(1), {});
  give("alice");
  rig.deploy(pay() + "migration To2 from Pay to Pay2 { rename_message(payMsg, other); }", {});
  give("bob");
  EXPECT_EQ(version_of_a_payment(), "Pay");
}

TEST_F(Upgrade, StaysWithTheOldVersionIfInitFails) {
  give_all(pay() + R"(migration To2 from Pay to Pay2 {
    add_reaction(Payee, { on rcv init do error "no licence"; }); })");
  EXPECT_EQ(version_of_a_payment(), "Pay");
  EXPECT_THAT(rig.log(), HasSubstr("no licence"));
}

TEST_F(Upgrade, IsRefusedIfItWouldBreakWhatHasBegun) {
  give_all(renamed_pay(1));
  EXPECT_THAT(refusal_of(pay(), {}), HasSubstr("use `reparley rollback`"));
  EXPECT_THAT(refusal_of(pay_via_check(), {}), HasSubstr("has run Pay2 as version 2"));
  EXPECT_THAT(refusal_of(renamed_pay(2), {.for_agents = "speaks = 'Pay3'"}),
              HasSubstr("`main` is still in Pay2"));
  EXPECT_THAT(refusal_of(renamed_pay(2), {.for_all = "sync = 'off'"}),
              HasSubstr("takes a restart"));
  EXPECT_EQ(version_of_a_payment(), "Pay2");
}

TEST_F(Upgrade, IsNotRolledBackBelowAnAgent) {
  give_all(renamed_pay(1));
  ASSERT_EQ(refusal_of(renamed_pay(1), {.for_agents = "speaks = 'Pay2'"}), "");
  EXPECT_THAT(rig.party("alice").roll_back().error().message, HasSubstr("already speaks Pay2"));
  ASSERT_TRUE(rig.party("bob").roll_back());
  rig.settle();
  EXPECT_THAT(rig.query("bob", "SELECT version FROM engagement_versions"), ElementsAre("Pay2"));
}

TEST_F(Upgrade, AddsAnEngagementWithoutHoldingUpTheOthers) {
  give_all(pay_via_check());
  rig.deploy(pay_via_check(), {.two_payers = true});
  rig.agent("carol").unread = {message("promiseMsg", "new"), message("payMsg", "new")};
  give("carol");
  give("bank");
  EXPECT_EQ(version_of_a_payment(), "PayViaCheck");
  give("bob");
  EXPECT_THAT(rig.news("bob"), ElementsAre("promiseMsg new {}", "payMsg new {}"));
  EXPECT_THAT(rig.log(), Not(HasSubstr("error[")));

  rig.deploy(pay_via_check(), {});
  EXPECT_THAT(rig.upgrade("bob").error().message, HasSubstr("would leave `other`"));
}

TEST(Engagements, GoOnWithTheNextInitIfTheAgentLeavesOneUnderWay) {
  const std::string spec =
      pay_via_check() +
      "migration ToThird from PayViaCheck to Third { rename_message(chooseMsg, pick); }";
  Rig rig(spec);
  ASSERT_TRUE(rig.start("alice"));
  rig.settle();
  rig.crash("alice");
  rig.deploy(spec, {.for_agents = "speaks = 'PayViaCheck'"});
  ASSERT_TRUE(rig.start("alice"));
  rig.send("alice", message("openMsg", "c1"));
  EXPECT_THAT(rig.query("alice", "SELECT type FROM journal WHERE kind = 'wire'"),
              ElementsAre("openMsg", "openMsg"));
}

TEST(Engagements, ReportAMismatchOfVersionsToAnAgentThatHasUpgraded) {
  constexpr std::string_view one =
      "protocol One { role Payer, Payee; message Payer -> Payee : ping; Payee -> Payer : pong; }";
  const std::string two =
      std::string(one) + "migration M from One to Two { rename_message(ping, ding); }";
  Rig rig{std::string(one)};
  ASSERT_TRUE(rig.start("bob"));
  rig.send("bob", message("pong", "c1"));
  rig.deploy(two, {});
  ASSERT_TRUE(rig.upgrade("bob"));
  rig.deploy(two, {.for_agents = "speaks = 'Two'"});
  ASSERT_TRUE(rig.start("alice"));
  rig.send("alice", message("ding", "c1"));
  EXPECT_THAT(rig.news("alice"), ::testing::Contains("version-mismatch Payee ding c1"));
  EXPECT_THAT(rig.log(), Not(HasSubstr("halted")));
}

TEST(Engagements, GoOnWhileAnothersPeerIsAwayUpToTheBacklog) {
  Rig rig("protocol Ask { role Payer, Payee; message Payee -> Payer : bill; }",
          {.two_payers = true, .limits = "queue = 2\nbacklog = 4"});
  rig.start_all();
  rig.wait(1s);
  rig.crash("carol");
  for (int n = 1; n <= 5; ++n) {
    rig.send("bob", message("bill", "c", fmt::format(R"(,"engagement":"other","body":{})", n)));
    rig.send("bob", message("bill", "a", R"(,"engagement":"main")"));
  }
  rig.wait(1s);
  rig.wait(1s);
  EXPECT_EQ(rig.news("alice").size(), 5);
  EXPECT_THAT(rig.news("bob"), ElementsAre("queue-full Payee bill c"));
  rig.start_all();
  EXPECT_THAT(rig.news("carol"), ElementsAre("bill c 1", "bill c 2", "bill c 3", "bill c 4"));

  const std::array entries{std::stoul(rig.query("bob", "SELECT entry FROM dead_letters").at(0))};
  ASSERT_TRUE(rig.party("bob").decide(DeadLetters::Fate::retry, entries));
  rig.settle();
  EXPECT_THAT(rig.news("carol"), ElementsAre("bill c 5"));
  EXPECT_THAT(rig.news("alice"), IsEmpty());
}

}  // namespace
}  // namespace reparley::testing
