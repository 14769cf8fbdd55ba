#include <fmt/core.h>
#include <gmock/gmock.h>

#include "chain_runtime/host/rig.hpp"
#include "chain_runtime/store/history.hpp"
#include "testing/programs.hpp"

namespace reparley::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr const char* receipts = R"(protocol Receipts {
  role Payer, Payee;
  prop pay, receipt;
  commitment Creceipt = C(Payee, Payer, pay, receipt) within 1h;
  message
    Payee -> Payer : offerMsg means {CREATE(Creceipt)};
    Payer -> Payee : payMsg means {pay};
    Payee -> Payer : [pay] receiptMsg means {receipt};
})";

/// A migration that changes no message, and has only these chains.
std::string spec_with(std::string_view chains) {
  constexpr std::string_view body =
      "{ role Payer, Payee; message Payer -> Payee : ping; Payee -> Payer : pong; }";
  return fmt::format("protocol One {0} protocol Two {0} migration M from One to Two {{ {1} }}",
                     body, chains);
}

TEST(Conversations, OfTwoPayersWithOneNameStayApart) {
  Rig rig(pay_via_check(), {.two_payers = true});
  rig.start_all();
  rig.send("alice", message("promiseMsg", "c1"));
  rig.send("carol", message("payMsg", "c1"));
  rig.send("carol", numbered("promiseMsg", "c1", 1));
  rig.send("carol", numbered("payMsg", "c1", 2));
  rig.send("alice", message("payMsg", "c1"));
  EXPECT_THAT(rig.news("bob"), ElementsAre("promiseMsg c1 {}", "promiseMsg c1~other 1",
                                           "payMsg c1~other 2", "payMsg c1 {}"));
  EXPECT_THAT(rig.news("carol"), ElementsAre("guard-violated Payer payMsg c1", "ack 1", "ack 2"));
}

TEST(Conversations, AreAnsweredUnderTheirAlias) {
  Rig rig(receipts, {.two_payers = true});
  rig.start_all();
  rig.send("alice", message("payMsg", "c1"));
  rig.send("carol", message("payMsg", "c1"));
  rig.crash("bob");
  rig.start_all();
  rig.send("bob", numbered("receiptMsg", "c1~other", 1));
  rig.send("bob", numbered("receiptMsg", "c1", 2));
  EXPECT_THAT(rig.news("carol"), ElementsAre("receiptMsg c1 1"));
  EXPECT_THAT(rig.news("alice"), ElementsAre("receiptMsg c1 2"));
}

TEST(Conversations, NeedAnEngagementToOpenWhereThereIsAChoice) {
  Rig rig(receipts, {.two_payers = true});
  rig.start_all();
  rig.send("bob", message("offerMsg", "c1"));
  rig.send("bob", message("offerMsg", "c1", R"(,"engagement":"third")"));
  rig.send("bob", message("offerMsg", "c1", R"(,"engagement":"other")"));
  rig.send("bob", message("offerMsg", "c1"));
  EXPECT_THAT(rig.news("bob"), ElementsAre("engagement-needed Payee offerMsg c1",
                                           "unknown-engagement Payee offerMsg c1"));
  EXPECT_THAT(rig.news("carol"), ElementsAre("offerMsg c1 {}", "offerMsg c1 {}"));
  EXPECT_THAT(rig.news("alice"), IsEmpty());
}

TEST(Conversations, KeepTheVersionThatTheyBeganWith) {
  Rig rig(pay());
  ASSERT_TRUE(rig.start("alice"));
  rig.send("alice", message("promiseMsg", "old"));
  rig.crash_all();
  rig.deploy(pay_via_check(), {});
  rig.start_all();
  for (const auto* conversation : {"new", "old"}) {
    rig.send("alice", message("promiseMsg", conversation));
    rig.send("alice", message("payMsg", conversation));
  }
  EXPECT_THAT(rig.news("bob"), ElementsAre("promiseMsg old {}", "promiseMsg new {}",
                                           "payMsg new {}", "promiseMsg old {}", "payMsg old {}"));
  EXPECT_THAT(rig.query("bank", "SELECT name FROM conversations"), ElementsAre("new"));
  EXPECT_THAT(rig.log(), Not(HasSubstr("error")));
}

TEST(Conversations, CannotGoOnWithAnAgentThatHasLeftTheirVersion) {
  Rig rig(pay());
  rig.start_all();
  rig.send("alice", message("promiseMsg", "old"));
  rig.crash_all();
  rig.deploy(pay_via_check(), {.for_agents = "speaks = 'PayViaCheck'"});
  rig.start_all();
  rig.send("alice", message("depositMsg", "old"));
  EXPECT_THAT(rig.news("alice"), ElementsAre("version-mismatch Payer depositMsg old"));
}

TEST(DeadLetters, AreReportedToTheAgentThatCausedThem) {
  Rig rig(spec_with(R"(chain Payee { on rcv ping if .card == "secret" do error "declined"; })"));
  rig.start_all();
  rig.send("alice", message("ping", "c1", R"(,"body":{"card":"secret"})"));
  rig.send("alice", message("ping", "c1"));
  EXPECT_THAT(rig.news("alice"), ElementsAre("error-reached Payee ping c1"));
  EXPECT_THAT(rig.news("bob"), ElementsAre("ping c1 {}"));
  EXPECT_THAT(rig.query("bob", "SELECT content FROM dead_letters"),
              ElementsAre(HasSubstr(R"({"card":"secret"})")));
  EXPECT_THAT(rig.log(), AllOf(HasSubstr("bob: error[error-reached]"), HasSubstr("declined"),
                               Not(HasSubstr("secret"))));
}

TEST(DeadLetters, EndALoopThatBranches) {
  Rig rig(spec_with("chain Payer { on rcv pong do { snd ping; snd ping; } } chain Payee { on rcv "
                    "ping do snd pong; }"),
          {.limits = "hops = 40"});
  rig.start_all();
  rig.send("alice", message("ping", "c1"));
  const auto news = rig.news("alice");
  EXPECT_THAT(news, AllOf(Not(IsEmpty()), ::testing::Each(::testing::StartsWith("loop "))));
  EXPECT_LT(news.size(), 100);
}

std::vector<std::string> life_in(const Rig& rig, const std::string& conversation) {
  const auto ledger = read_ledger({{"alice", rig.store_of("alice")}, {"bob", rig.store_of("bob")}});
  std::vector<std::string> states;
  for (const LedgerLine& line : *ledger) {
    if (line.latest().conversation != conversation) continue;
    for (const CommitmentEvent& event : line.life) states.push_back(event.state);
  }
  return states;
}

TEST(Deadlines, OutliveARestart) {
  Rig rig(receipts);
  rig.start_all();
  for (const auto* conversation : {"kept", "broken"}) {
    rig.send("bob", message("offerMsg", conversation));
    rig.send("alice", message("payMsg", conversation));
  }
  rig.wait(59min);
  rig.send("bob", message("receiptMsg", "kept"));
  EXPECT_THAT(life_in(rig, "broken"), ElementsAre("conditional", "detached"));
  rig.crash_all();
  rig.wait(1min);
  rig.start_all();
  EXPECT_THAT(life_in(rig, "kept"), ElementsAre("conditional", "detached", "discharged"));
  EXPECT_THAT(life_in(rig, "broken"), ElementsAre("conditional", "detached", "violated"));
}

}  // namespace
}  // namespace reparley::testing
