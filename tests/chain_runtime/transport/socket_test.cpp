#include "chain_runtime/transport/socket.hpp"

#include <gtest/gtest.h>

namespace reparley {
namespace {

void wait_on(const Socket& socket, Watchlist::Until until) {
  Watchlist list;
  socket.watch(list, until);
  list.wait();
}

TEST(Socket, CountsTheSenderOfAFrameThoughItCameAfterTheLastWait) {
  Socket chain(Socket::Kind::dealer, {.counts_peers = true});
  Socket agent(Socket::Kind::dealer, {});
  const Address address = *chain.listen({"tcp://127.0.0.1:*"});
  ASSERT_EQ(chain.presence().peers, 0);
  Watchlist quiet;
  chain.watch_presence(quiet);
  quiet.wake_within(Duration(0));
  quiet.wait();

  // No further wait, so that the last one still stands.
  agent.dial(address, std::nullopt);
  while (!agent.send("hello")) continue;
  while (!chain.receive()) continue;
  EXPECT_EQ(chain.presence().peers, 1);
}

TEST(Socket, WakesForEachFrameWhateverElseItWasUsedFor) {
  Socket left(Socket::Kind::dealer, {});
  Socket right(Socket::Kind::dealer, {});
  right.dial(*left.listen({"tcp://127.0.0.1:*"}), std::nullopt);
  while (!right.can_send()) wait_on(right, Watchlist::Until::writable);
  for (int round = 0; round < 2000; ++round) {
    ASSERT_TRUE(right.send(std::to_string(round)));
    std::optional<Socket::Message> message;
    while (!(message = left.receive())) {
      if (round % 2 == 0) left.can_send();
      wait_on(left, Watchlist::Until::readable);
    }
    ASSERT_EQ(message->bytes, std::to_string(round));
  }
}

}  // namespace
}  // namespace reparley
