#include <gmock/gmock.h>

#include "chain_runtime/host/rig.hpp"
#include "testing/programs.hpp"

namespace reparley::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(AgentLink, TellsARepeatedFrameFromASecondPayment) {
  Rig rig(pay());
  rig.start_all();
  rig.send("alice", numbered("promiseMsg", "c1", 1));
  rig.send("alice", numbered("payMsg", "c1", 2));
  rig.crash("alice");
  rig.start_all();
  rig.send("alice", numbered("payMsg", "c1", 2));
  rig.send("alice", message("payMsg", "c1", R"(,"stream":"s","seq":3,"body":2)"));
  EXPECT_THAT(rig.news("alice"), ElementsAre("ack 1", "ack 2", "ack 2", "ack 3"));
  EXPECT_THAT(rig.news("bob"), ElementsAre("promiseMsg c1 1", "payMsg c1 2", "payMsg c1 2"));
}

TEST(AgentLink, IgnoresWhatComesAfterAGap) {
  Rig rig(pay());
  rig.start_all();
  for (const int seq : {2, 1, 3, 2, 3}) rig.send("alice", numbered("promiseMsg", "c1", seq));
  EXPECT_THAT(rig.news("alice"), ElementsAre("ack 0", "ack 1", "ack 1", "ack 2", "ack 3"));
  EXPECT_THAT(rig.news("bob"),
              ElementsAre("promiseMsg c1 1", "promiseMsg c1 2", "promiseMsg c1 3"));
  EXPECT_THAT(rig.log(), HasSubstr("warning[stream-gap]"));
}

TEST(AgentLink, RefusesABadFrameOnceAndLetsItsStreamGoOn) {
  Rig rig(pay());
  rig.start_all();
  const std::string bad = message("promiseMsg", "c1", R"(,"body":NaN,"stream":"s","seq":1)");
  rig.send("alice", bad);
  rig.send("alice", bad);
  rig.send("alice", numbered("promiseMsg", "c1", 2));
  EXPECT_THAT(rig.news("alice"),
              ElementsAre("bad-json Payer promiseMsg c1", "ack 1", "ack 1", "ack 2"));
  EXPECT_THAT(rig.query("alice", "SELECT content FROM dead_letters"), ElementsAre(bad));
  EXPECT_EQ(rig.log(),
            "alice: error[bad-json]: dead letter 1, `promiseMsg`: the frame is not valid JSON\n");
}

TEST(AgentLink, HandsOverOnceAndLetsAnOldConnectionCloseFirst) {
  Rig rig(pay());
  rig.agent("bob").presence = {0, 0};
  rig.start_all();
  rig.send("alice", message("promiseMsg", "c1"));
  rig.send("bob", R"({"ack":1})");
  rig.agent("bob").presence = {2, 2};
  rig.settle();
  EXPECT_THAT(rig.news("bob"), IsEmpty());
  rig.agent("bob").presence = {1, 2};
  rig.settle();
  rig.crash("bob");
  rig.start_all();
  rig.wait(1min);
  EXPECT_THAT(rig.news("bob"), ElementsAre("promiseMsg c1 {}"));
  EXPECT_EQ(rig.log(), "");
}

TEST(AgentLink, ServesSeveralConnectionsOnlyWhileNoneCanGetAFrameTwice) {
  Rig rig(pay());
  rig.agent("alice").presence = {2, 2};
  rig.agent("alice").unread.assign(Edge::room + 1, "babble");
  rig.start_all();
  rig.wait(2s);
  EXPECT_EQ(rig.frames("alice").size(), Edge::room);
  EXPECT_THAT(rig.log(), HasSubstr("warning[two-agents]"));
  rig.agent("alice").presence = {1, 2};
  rig.settle();
  EXPECT_EQ(rig.frames("alice").size(), 1);
}

TEST(AgentLink, DeliversAgainUntilTheAgentAcknowledges) {
  Rig rig(pay(), {.for_agents = "acks = true"});
  rig.start_all();
  rig.send("alice", message("promiseMsg", "c1"));
  rig.send("alice", message("payMsg", "c1"));
  const std::vector<std::string> first = rig.frames("bob");
  ASSERT_EQ(first.size(), 2);

  rig.send("bob", R"({"ack":2,"stream":"another"})");
  rig.send("bob", R"({"ack":3})");
  rig.wait(1min);
  EXPECT_EQ(rig.frames("bob"), first);

  rig.send("bob", R"({"ack":1})");
  ++rig.agent("bob").presence.connections;
  rig.settle();
  rig.wait(100ms);
  rig.crash("bob");
  rig.start_all();
  const auto payment = HasSubstr(R"("seq":2,"acked":1,)");
  EXPECT_THAT(rig.frames("bob"), ElementsAre(payment, payment));

  rig.send("bob", R"({"ack":2})");
  rig.wait(1min);
  EXPECT_THAT(rig.frames("bob"), IsEmpty());
}

TEST(AgentLink, SendsARefusalBeforeItsAckThoughTheWindowIsFull) {
  constexpr std::size_t backlog = 4'500;
  Rig rig(pay(), {.for_agents = "acks = true"});
  rig.agent("alice").unread.assign(backlog, "babble");
  rig.start_all();
  ASSERT_LT(rig.frames("alice").size(), backlog);
  for (int run = 0; run < 2; ++run) {
    rig.send("alice", numbered("payMsg", "c1", 1));
    const std::vector<std::string> news = rig.news("alice");
    ASSERT_GE(news.size(), 2);
    EXPECT_THAT(std::vector(news.end() - 2, news.end()),
                ElementsAre("guard-violated Payer payMsg c1", "ack 1"));
    rig.crash("alice");
    rig.start_all();
  }
}

TEST(AgentLink, HoldsTheAgentBackWhileInitIsUnderWay) {
  Rig rig(pay_via_check(), {.limits = "queue = 3"});
  ASSERT_TRUE(rig.start("alice"));
  for (const int seq : {1, 2, 3, 4})
    rig.agent("alice").unread.push_back(numbered("promiseMsg", "c1", seq));
  rig.settle();
  EXPECT_THAT(rig.news("alice"), ElementsAre("ack 3"));
  rig.start_all();
  EXPECT_EQ(rig.news("bob").size(), 4);
}

TEST(AgentLink, HoldsTheAgentBackWhileALinkIsFull) {
  for (const std::string& spec : {pay(), pay_via_check()}) {
    Rig rig(spec, {.limits = "queue = 2"});
    rig.start_all();
    rig.wait(1s);
    rig.crash("bob");
    for (const int seq : {1, 2, 3, 4})
      rig.agent("alice").unread.push_back(numbered("promiseMsg", "c1", seq));
    rig.settle();
    EXPECT_THAT(rig.news("alice"), ElementsAre("ack 2"));
    rig.wait(1min);
    EXPECT_THAT(rig.news("alice"), IsEmpty());
    EXPECT_THAT(rig.log(), HasSubstr("warning[queue-full]"));
    rig.start_all();
    EXPECT_THAT(rig.news("alice"), ElementsAre("ack 4"));
    EXPECT_THAT(rig.news("bob"), ElementsAre("promiseMsg c1 1", "promiseMsg c1 2",
                                             "promiseMsg c1 3", "promiseMsg c1 4"));
  }
}

}  // namespace
}  // namespace reparley::testing
