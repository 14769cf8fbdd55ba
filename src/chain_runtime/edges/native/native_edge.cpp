#include "chain_runtime/edges/native/native_edge.hpp"

#include <algorithm>
#include <utility>

#include "chain_runtime/edges/native/frames.hpp"

namespace reparley {
namespace {

/// Well above the limit, so that a message that is too large gets an answer.
std::int64_t largest_frame(const MessageLimits& limits) {
  constexpr std::size_t at_least = std::size_t{64} * 1024 * 1024;
  return static_cast<std::int64_t>(std::max(at_least, 2 * limits.bytes));
}

}  // namespace

NativeEdge::NativeEdge(const MessageLimits& limits, std::shared_ptr<Gate> gate)
    : limits_(limits),
      socket_(Socket::Kind::dealer,
              {.queue = room, .largest_frame = largest_frame(limits), .counts_peers = true},
              std::move(gate)) {}

std::optional<AgentInput> NativeEdge::receive() {
  auto message = socket_.receive();
  if (!message) return std::nullopt;
  return read_agent_frame(*std::move(message), limits_);
}

bool NativeEdge::is_open() {
  // An agent that has just connected must not be sent the middle of a stream before its start.
  if (socket_.presence_is_stale()) return false;
  awaits_room_ = !socket_.can_send();
  return !awaits_room_;
}

bool NativeEdge::deliver(const Json& item, const Placement& placement) {
  return send_to_all(delivery_frame(item, placement));
}

bool NativeEdge::acknowledge(const Sequence& stored) {
  return send_to_all(acknowledgement_frame(stored));
}

/// A DEALER cannot choose a peer, but gives each in turn one frame.
bool NativeEdge::send_to_all(const std::string& frame) {
  // Asking whether it is open costs two system calls, and one peer shows that by the send itself.
  if (presence_.peers == 1) {
    awaits_room_ = !socket_.send(frame);
    return !awaits_room_;
  }
  std::size_t copies = 0;
  while (copies < presence_.peers && is_open() && socket_.send(frame)) ++copies;
  return copies > 0;
}

void NativeEdge::watch(Watchlist& list, bool wants_input) {
  socket_.watch_presence(list);
  if (wants_input) socket_.watch(list, Watchlist::Until::readable);
  if (std::exchange(awaits_room_, false)) socket_.watch(list, Watchlist::Until::writable);
}

}  // namespace reparley
