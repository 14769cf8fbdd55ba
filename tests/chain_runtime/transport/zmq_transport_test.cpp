#include "chain_runtime/transport/zmq_transport.hpp"

#include <gmock/gmock.h>

#include <chrono>
#include <stdexcept>

namespace reparley {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// A transport with a key, and all that it has heard.
struct Node {
  explicit Node(std::string called) : name(std::move(called)) {}

  Peer as_peer() const { return {name, address, gate->secret().public_key()}; }

  void take_in() {
    while (auto arrival = transport.receive())
      heard.push_back(*arrival->sender + ":" + arrival->bytes);
    for (const Error& refusal : gate->take_refusals()) refusals.push_back(refusal.message);
  }

  std::string name;
  std::vector<std::string> heard;
  std::vector<std::string> refusals;
  std::vector<std::string> warnings;
  std::shared_ptr<Gate> gate = std::make_shared<Gate>(SecretKey::generate(), "a peer");
  ZmqTransport transport{gate, nullptr, [this](const Error& e) { warnings.push_back(e.code); }};
  Address address = *transport.listen({"tcp://127.0.0.1:*"});
};

class KeyedLinks : public ::testing::Test {
 protected:
  /// Wakes only for what the transports ask to be woken for.
  void run_until(const std::function<bool()>& done) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (std::chrono::steady_clock::now() < deadline) {
      for (Node* node : {&ann, &ben, &bank}) node->take_in();
      if (done()) return;
      Watchlist list;
      for (Node* node : {&ann, &ben, &bank}) {
        node->transport.watch(list);
        node->gate->watch(list);
      }
      list.wake_within(std::chrono::minutes(1));
      list.wait();
    }
    throw std::runtime_error("it never happened");
  }

  void send_to_bank(Node& node, std::string_view frame) {
    run_until([&] { return node.transport.is_open("bank"); });
    node.transport.send("bank", frame);
  }

  Node ann{"ann"};
  Node ben{"ben"};
  Node bank{"bank"};
};

TEST_F(KeyedLinks, NameTheSenderByItsKey) {
  bank.transport.set_peers({ann.as_peer(), ben.as_peer()});
  for (Node* node : {&ben, &ann}) {
    node->transport.set_peers({bank.as_peer()});
    send_to_bank(*node, R"({"from":"ann"})");
    run_until([&] { return !bank.heard.empty(); });
    EXPECT_THAT(std::exchange(bank.heard, {}), ElementsAre(node->name + R"(:{"from":"ann"})"));
  }
  EXPECT_THAT(bank.refusals, IsEmpty());
}

TEST_F(KeyedLinks, RefuseAPeerUntilItIsAdmitted) {
  bank.transport.set_peers({ben.as_peer()});
  ann.transport.set_peers({bank.as_peer()});
  run_until([&] { return ann.transport.is_open("bank") || bank.refusals.size() >= 3; });
  ASSERT_THAT(bank.refusals, ::testing::Contains(HasSubstr(ann.as_peer().key->text)));
  EXPECT_THAT(ann.warnings, ElementsAre("key-refused"));
  bank.transport.set_peers({ann.as_peer(), ben.as_peer()});
  send_to_bank(ann, "hello");
  run_until([&] { return !bank.heard.empty(); });
  EXPECT_THAT(bank.heard, ElementsAre("ann:hello"));
}

TEST_F(KeyedLinks, RefuseWhatARemovedPeerSendsOnItsOpenConnection) {
  bank.transport.set_peers({ann.as_peer()});
  ann.transport.set_peers({bank.as_peer()});
  run_until([&] { return ann.transport.is_open("bank"); });
  ann.transport.set_peers({ben.as_peer(), bank.as_peer()});
  ASSERT_TRUE(ann.transport.is_open("bank"));
  bank.transport.set_peers({});
  ann.transport.send("bank", "late");
  run_until([&] { return !bank.refusals.empty() || !bank.heard.empty(); });
  EXPECT_THAT(bank.refusals, ElementsAre(HasSubstr("a frame was refused")));
  EXPECT_THAT(bank.heard, IsEmpty());
}

TEST_F(KeyedLinks, SendNothingToAnotherAtAPeersAddressAndFollowItsMove) {
  bank.transport.set_peers({ann.as_peer()});
  ben.transport.set_peers({ann.as_peer()});
  ann.transport.set_peers({{"bank", ben.address, bank.as_peer().key}});
  run_until([&] { return ann.transport.is_open("bank") || !ann.warnings.empty(); });
  EXPECT_THAT(ann.warnings, ElementsAre("handshake-failed"));
  ann.transport.set_peers({bank.as_peer()});
  send_to_bank(ann, "hello");
  run_until([&] { return !bank.heard.empty(); });
  EXPECT_THAT(ben.heard, IsEmpty());
}

TEST_F(KeyedLinks, TakeNoConnectionWithoutAKey) {
  Socket plain(Socket::Kind::push, {});
  plain.dial(bank.address, std::nullopt);
  while (plain.call() == Socket::Call::ringing) {
    Watchlist list;
    plain.watch_call(list);
    list.wait();
  }
  EXPECT_EQ(plain.call(), Socket::Call::failed);
}

}  // namespace
}  // namespace reparley
