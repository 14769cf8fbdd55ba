#include <gmock/gmock.h>

#include "chain_runtime/host/rig.hpp"
#include "testing/programs.hpp"

namespace reparley::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr const char* ended = "SELECT name FROM conversations WHERE ended ORDER BY name";

void idle(Rig& rig, std::chrono::minutes time) {
  for (auto passed = 0min; passed < time; passed += 5min) rig.wait(5min);
}

TEST(Retention, LeavesATombstoneUnlessACommitmentIsLive) {
  Rig rig(pay(), {.for_all = "retain = '1h'"});
  rig.start_all();
  for (const auto* name : {"paid", "owed", "busy"}) rig.send("alice", message("promiseMsg", name));
  for (const auto* name : {"paid", "busy"}) rig.send("alice", message("payMsg", name));
  idle(rig, 50min);
  rig.send("alice", message("payMsg", "busy"));
  idle(rig, 50min);
  rig.frames("bob");
  EXPECT_THAT(rig.query("alice", ended), ElementsAre("paid"));
  EXPECT_THAT(rig.query("bob", "SELECT DISTINCT conversation FROM journal"), ElementsAre("busy"));
  EXPECT_THAT(rig.query("bob", "SELECT conversation FROM commitment_events"), Contains("paid"));

  rig.crash_all();
  rig.start_all();
  for (const auto* name : {"paid", "owed"}) rig.send("alice", message("payMsg", name));
  EXPECT_THAT(rig.news("alice"), ElementsAre("conversation-ended Payer payMsg paid"));
  EXPECT_THAT(rig.news("bob"), ElementsAre("payMsg owed {}"));
}

TEST(Retention, KeepsAConversationThatHoldsAMessage) {
  Rig rig(
      R"(protocol Parts { role Payer, Payee; message Payer -> Payee : card; Payer -> Payee : address; }
             migration M from Parts to Whole { merge_message(card, address, order); })",
      {.for_all = "retain = '1h'"});
  rig.start_all();
  rig.send("alice", message("card", "c1"));
  idle(rig, 120min);
  EXPECT_THAT(rig.query("alice", ended), IsEmpty());
  rig.send("alice", message("address", "c1"));
  EXPECT_EQ(rig.news("bob").size(), 2);
  idle(rig, 120min);
  EXPECT_THAT(rig.query("alice", ended), ElementsAre("c1"));
}

}  // namespace
}  // namespace reparley::testing
