#include "chain_runtime/transport/zmq_transport.hpp"

#include <cassert>
#include <set>

#include "chain_runtime/deployment/deployment.hpp"

namespace reparley {
namespace {

/// Frames hold whole batches, so a few are enough to keep a link busy.
constexpr Socket::Options link_options(bool listens) {
  return {.queue = 16,
          .largest_frame = 2 * highest_limits.bytes,
          .counts_peers = listens,
          .longest_handshake = std::chrono::seconds(10)};
}

}  // namespace

ZmqTransport::ZmqTransport(std::shared_ptr<Gate> gate, Route::Locator locate, Route::Warn warn)
    : gate_(std::move(gate)),
      base_{.locate = std::move(locate),
            .warn = std::move(warn),
            .secret = gate_ ? std::optional(gate_->secret()) : std::nullopt,
            .options = link_options(false)},
      inbound_(Socket::Kind::pull, link_options(true), gate_) {}

void ZmqTransport::set_peers(const std::vector<Peer>& peers) {
  auto earlier = std::exchange(routes_, {});
  std::set<PublicKey> keys;
  senders_.clear();
  for (const Peer& peer : peers) {
    assert(peer.key.has_value() == (gate_ != nullptr));
    if (auto old = earlier.extract(peer.name); old && old.mapped().peer() == peer) {
      routes_.insert(std::move(old));
    } else {
      routes_.try_emplace(peer.name, base_, peer);
    }
    if (!peer.key) continue;
    keys.insert(*peer.key);
    senders_.emplace(*peer.key, peer.name);
  }
  if (gate_) gate_->admit(std::move(keys));
}

bool ZmqTransport::is_open(const std::string& peer) {
  const auto route = routes_.find(peer);
  return route != routes_.end() && route->second.is_open();
}

void ZmqTransport::send(const std::string& peer, std::string_view frame) {
  if (const auto route = routes_.find(peer); route != routes_.end()) route->second.send(frame);
}

std::optional<Arrival> ZmqTransport::receive() {
  auto message = inbound_.receive();
  if (!message) return std::nullopt;
  Arrival arrival{std::move(message->bytes)};
  if (gate_) arrival.sender = senders_.at(message->key.value());
  return arrival;
}

void ZmqTransport::watch(Watchlist& list) {
  base_.callers = inbound_.presence().connections;
  inbound_.watch_presence(list);
  inbound_.watch(list, Watchlist::Until::readable);
  for (auto& [peer, route] : routes_) route.watch(list);
}

}  // namespace reparley
