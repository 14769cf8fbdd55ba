#include "chain_runtime/transport/route.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace reparley {
namespace {

constexpr Duration longest_pause(12'800);

/// A peer that refuses the key is there, and gives no sign when it has changed its mind.
constexpr Duration pause_after_refusal(800);

/// However many call, a party tries those that are away no more often than this.
constexpr Duration pause_after_caller(100);

/// A connection that is not made, or takes nothing, for this long is made anew.
constexpr Duration longest_closure = std::chrono::seconds(10);

/// A peer that stops at the wrong moment fails a handshake too.
constexpr int handshakes_before_warning = 3;

}  // namespace

bool Route::is_open() {
  if (socket_ && socket_->can_send()) {
    was_open_ = true;
    closed_since_.reset();
    failed_handshakes_ = 0;
    last_complaint_.clear();
    return true;
  }
  const auto now = Clock::now();
  if (socket_) follow_call(now);
  if (!socket_ && now >= due()) dial(now);
  awaited_ = true;
  return false;
}

void Route::send(std::string_view frame) {
  if (socket_) socket_->send(frame);
}

void Route::watch(Watchlist& list) {
  if (!std::exchange(awaited_, false)) return;
  if (socket_) {
    socket_->watch(list, Watchlist::Until::writable);
    socket_->watch_call(list);
  }
  list.wake_within(std::chrono::ceil<Duration>(due() - Clock::now()));
}

void Route::dial(Clock::time_point now) {
  last_try_ = now;
  callers_at_last_try_ = base_.callers;
  const auto address = peer_.address.has_free_port() ? base_.locate(peer_.name) : peer_.address;
  if (!address) return rest(now);
  const auto keys =
      base_.secret ? std::optional(Socket::Keys{*base_.secret, peer_.key.value()}) : std::nullopt;
  socket_.emplace(Socket::Kind::push, base_.options).dial(*address, keys);
  closed_since_ = now;
}

void Route::follow_call(Clock::time_point now) {
  closed_since_ = closed_since_.value_or(now);
  const Socket::Call call = socket_->call();
  if ((call == Socket::Call::ringing || call == Socket::Call::connected) && now < due()) return;
  socket_.reset();
  complain(call);
  if (std::exchange(was_open_, false)) pause_ = shortest_pause;
  if (call == Socket::Call::refused) pause_ = std::min(pause_, pause_after_refusal);
  rest(now);
}

void Route::complain(Socket::Call call) {
  const auto warn = [&](const std::string& code, std::string_view problem) {
    if (std::exchange(last_complaint_, code) == code) return;
    base_.warn({code, fmt::format("`{}` {}", peer_.name, problem)});
  };
  if (call != Socket::Call::failed) failed_handshakes_ = 0;
  if (call == Socket::Call::refused) {
    warn("key-refused", "does not admit this party's key; messages for it wait");
  } else if (call == Socket::Call::failed && ++failed_handshakes_ >= handshakes_before_warning) {
    warn("handshake-failed",
         "has another key than the deployment says, or something else has its "
         "address; messages for it wait");
  }
}

/// Waits for the next multiple of the pause, so that many routes wake their thread together.
void Route::rest(Clock::time_point now) {
  next_try_ = now - now.time_since_epoch() % pause_ + pause_;
  pause_ = std::min(2 * pause_, longest_pause);
}

Route::Clock::time_point Route::due() const {
  if (socket_) return closed_since_.value_or(Clock::now()) + longest_closure;
  if (base_.callers == callers_at_last_try_) return next_try_;
  return std::min(next_try_, last_try_ + pause_after_caller);
}

}  // namespace reparley
