#include <gmock/gmock.h>

#include <algorithm>
#include <vector>

#include "agents/client/inbox.hpp"
#include "agents/client/outbox.hpp"
#include "agents/client/seen_numbers.hpp"

namespace reparley::agents {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr Deadline start{};

std::vector<std::string> transmit(Outbox& outbox) {
  std::vector<std::string> frames;
  for (; outbox.due(); outbox.mark_transmitted()) frames.push_back(*outbox.due());
  return frames;
}

TEST(Outbox, BacksOffWhileTheChainIsQuietAndRecoversOnAnAck) {
  Outbox outbox;
  outbox.add("a", start);
  outbox.add("b", start);
  Deadline now = start;
  for (const Timeout interval : {250ms, 500ms, 1000ms, 2000ms, 2000ms}) {
    EXPECT_THAT(transmit(outbox), ElementsAre("a", "b"));
    outbox.go_back_if_quiet(now + interval - 1ms);
    EXPECT_THAT(transmit(outbox), IsEmpty());
    outbox.go_back_if_quiet(now += interval);
  }
  outbox.acknowledge({.seq = 1}, now);
  EXPECT_THAT(transmit(outbox), ElementsAre("b"));
  EXPECT_EQ(outbox.resend_time(), now + 250ms);
}

TEST(Outbox, SetsNoTimerWhenAllIsStored) {
  Outbox outbox;
  outbox.add("a", start);
  outbox.acknowledge({.seq = 1}, start);
  EXPECT_EQ(outbox.resend_time(), never);
}

TEST(Outbox, PilesNoCopiesBehindAFrameThatIsStillQueued) {
  Outbox outbox;
  outbox.add("a", start);
  SharedFrame queued = outbox.due();
  outbox.mark_transmitted();
  outbox.go_back_if_quiet(outbox.resend_time());
  EXPECT_THAT(transmit(outbox), IsEmpty());

  queued.reset();
  outbox.go_back_if_quiet(outbox.resend_time());
  EXPECT_THAT(transmit(outbox), ElementsAre("a"));
}

TEST(Outbox, IsFullWithFewLargeFrames) {
  Outbox outbox;
  outbox.add(std::string(Outbox::max_bytes, ' '), start);
  EXPECT_TRUE(outbox.full());
  outbox.acknowledge({.seq = 1}, start);
  EXPECT_FALSE(outbox.full());
}

TEST(SeenNumbers, JoinsRunsInAnyOrder) {
  std::vector<std::uint64_t> order{1, 2, 3, 4, 5};
  do {
    SeenNumbers seen;
    for (const std::uint64_t seq : order) seen.add(seq);
    EXPECT_EQ(seen.first(), 1);
    EXPECT_EQ(seen.complete_to(), 5);
    for (const std::uint64_t seq : order) EXPECT_FALSE(seen.add(seq));
  } while (std::ranges::next_permutation(order).found);
}

TEST(SeenNumbers, TakesAResentNumberFromBeforeTheFirstItMet) {
  SeenNumbers seen;
  EXPECT_TRUE(seen.add(7));
  EXPECT_TRUE(seen.add(5));
  EXPECT_EQ(seen.complete_to(), 5);
  EXPECT_TRUE(seen.add(6));
  EXPECT_FALSE(seen.add(7));
  EXPECT_EQ(seen.complete_to(), 7);
}

TEST(SeenNumbers, GivesUpOnAGapThatTheChainSkipsWhenItGoesBack) {
  SeenNumbers seen;
  for (const std::uint64_t seq : {1, 4, 5}) seen.add(seq);
  EXPECT_EQ(seen.complete_to(), 1);
  EXPECT_FALSE(seen.add(4));
  EXPECT_EQ(seen.complete_to(), 5);
}

TEST(SeenNumbers, RemembersOnlySoManyGaps) {
  SeenNumbers seen;
  for (std::uint64_t seq = 1; seq < 10'000; seq += 2) EXPECT_TRUE(seen.add(seq));
  EXPECT_GT(seen.complete_to(), 5000);
}

TEST(Inbox, AcknowledgesANumberedFrameOfAnUnknownKind) {
  Inbox inbox;
  inbox.add(Position{"s", 1}, std::nullopt);
  EXPECT_TRUE(inbox.empty());
  EXPECT_EQ(inbox.ack_due(), (Position{"s", 1}));
}

TEST(Inbox, AcknowledgesNothingBelowTheFirstFrameThatItMet) {
  Inbox inbox;
  inbox.add(Position{"s", 7}, Message{});
  EXPECT_EQ(inbox.ack_due(), std::nullopt);
}

TEST(Inbox, DoesNotTakeAnOldStreamsFrameForTheNewOnes) {
  Inbox inbox;
  inbox.add(Position{"old", 1}, Message{.type = "a"});
  inbox.add(Position{"new", 1}, Message{.type = "b"});
  EXPECT_EQ(inbox.take(0), Incoming(Message{.type = "a"}));
  inbox.finish(0);
  EXPECT_EQ(inbox.ack_due(), std::nullopt);
  EXPECT_EQ(inbox.take(0), Incoming(Message{.type = "b"}));
  inbox.finish(0);
  EXPECT_EQ(inbox.ack_due(), (Position{"new", 1}));
}

}  // namespace
}  // namespace reparley::agents
