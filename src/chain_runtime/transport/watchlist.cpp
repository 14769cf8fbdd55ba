#include "chain_runtime/transport/watchlist.hpp"

#include <poll.h>
#include <zmq.h>

#include <algorithm>
#include <cerrno>

namespace reparley {
namespace {

thread_local std::uint64_t waits = 1;

int option_of(void* socket, int option) {
  int value = 0;
  std::size_t size = sizeof value;
  while (zmq_getsockopt(socket, option, &value, &size) != 0 && errno == EINTR) continue;
  return value;
}

}  // namespace

bool Lull::lasts() const { return confirmed_by_ == waits; }

void Watchlist::wake_within(Duration time) {
  // Timers run on the calendar's clock, which can be set, or pass a suspend, during a long wait.
  constexpr Duration longest_wait = std::chrono::minutes(1);
  patience_ = std::clamp(time, Duration::zero(), patience_.value_or(longest_wait));
}

/// A socket's descriptor shows only what has happened since the socket was last used.
bool Watchlist::is_ready(const Item& item) {
  if (item.socket == nullptr || (item.until == Until::readable && item.lull->drained_))
    return false;
  const int events = option_of(item.socket, ZMQ_EVENTS);
  item.lull->drained_ = (events & ZMQ_POLLIN) == 0;
  return (events & (item.until == Until::readable ? ZMQ_POLLIN : ZMQ_POLLOUT)) != 0;
}

/// Asks them all. Asking whether one is writable uses it, so that comes before relying on its lull.
bool Watchlist::has_ready_socket() const {
  bool any = false;
  for (const Until until : {Until::writable, Until::readable}) {
    for (const Item& item : items_) any = (item.until == until && is_ready(item)) || any;
  }
  return any;
}

void Watchlist::wait() const {
  const auto timeout =
      has_ready_socket() ? 0 : static_cast<int>(patience_.value_or(Duration(-1)).count());
  std::vector<pollfd> descriptors;
  descriptors.reserve(items_.size());
  for (const auto& [socket, lull, descriptor, until] : items_) {
    const short events = socket != nullptr || until == Until::readable ? POLLIN : POLLOUT;
    descriptors.push_back({socket != nullptr ? option_of(socket, ZMQ_FD) : descriptor, events});
  }
  const bool polled = poll(descriptors.data(), descriptors.size(), timeout) >= 0;
  ++waits;
  for (std::size_t i = 0; i < items_.size(); ++i) {
    Lull* lull = items_[i].lull;
    if (lull == nullptr) continue;
    if (!polled || descriptors[i].revents != 0) lull->end();
    if (lull->drained_) lull->confirmed_by_ = waits;
  }
}

}  // namespace reparley
