#include "chain_runtime/transport/zmq_transport.hpp"

#include "chain_runtime/deployment/deployment.hpp"

namespace reparley {
namespace {

/// Frames hold whole batches, so a few are enough to keep a link busy.
constexpr Socket::Options link_options{.queue = 16, .largest_frame = 2 * highest_limits.bytes};

constexpr Duration lookup_interval(50);

/// ZeroMQ gives up for good on some failed handshakes, and does not say so.
constexpr Duration longest_closure = std::chrono::seconds(10);

}  // namespace

ZmqTransport::ZmqTransport(Locator locate)
    : locate_(std::move(locate)), inbound_(Socket::Kind::pull, link_options) {}

bool ZmqTransport::is_open(const std::string& peer) {
  const auto now = Clock::now();
  Route& route = routes_[peer];
  keep_current(peer, route, now);
  route.awaited = !route.socket || !route.socket->can_send();
  route.closed_since =
      route.awaited ? route.closed_since.value_or(now) : decltype(route.closed_since)();
  return !route.awaited;
}

void ZmqTransport::keep_current(const std::string& peer, Route& route,
                                Clock::time_point now) const {
  if (now < route.next_lookup) return;
  route.next_lookup = now + lookup_interval;
  const bool stuck = now - route.closed_since.value_or(now) > longest_closure;
  auto address = locate_(peer);
  if (address == route.address && !stuck) return;
  route = {.address = std::move(address), .next_lookup = route.next_lookup};
  if (route.address) route.socket.emplace(Socket::Kind::push, link_options).connect(*route.address);
}

void ZmqTransport::send(const std::string& peer, std::string_view frame) {
  if (auto& socket = routes_[peer].socket) socket->send(frame);
}

std::optional<Arrival> ZmqTransport::receive() {
  auto message = inbound_.receive();
  if (!message) return std::nullopt;
  return Arrival{std::move(message->bytes)};
}

void ZmqTransport::watch(Watchlist& list) {
  inbound_.watch(list, Watchlist::Until::readable);
  for (auto& [peer, route] : routes_) {
    if (!std::exchange(route.awaited, false)) continue;
    if (route.socket) route.socket->watch(list, Watchlist::Until::writable);
    list.wake_within(lookup_interval);
  }
}

}  // namespace reparley
