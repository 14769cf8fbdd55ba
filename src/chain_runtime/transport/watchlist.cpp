#include "chain_runtime/transport/watchlist.hpp"

#include <zmq.h>

#include <algorithm>

namespace reparley {

void Watchlist::wake_within(Duration time) {
  // Timers run on the calendar's clock, which can be set, or pass a suspend, during a long wait.
  constexpr Duration longest_wait = std::chrono::minutes(1);
  patience_ = std::clamp(time, Duration::zero(), patience_.value_or(longest_wait));
}

void Watchlist::wait() const {
  std::vector<zmq_pollitem_t> items;
  items.reserve(items_.size());
  for (const auto& [socket, descriptor, until] : items_) {
    const short events = until == Until::readable ? ZMQ_POLLIN : ZMQ_POLLOUT;
    items.push_back({.socket = socket, .fd = descriptor, .events = events});
  }
  zmq_poll(items.data(), static_cast<int>(items.size()), patience_ ? patience_->count() : -1);
}

}  // namespace reparley
