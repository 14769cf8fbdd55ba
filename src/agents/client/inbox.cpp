#include "agents/client/inbox.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace reparley::agents {

void Inbox::add(const std::optional<Position>& position, std::optional<Incoming> content) {
  if (position) {
    if (position->stream != stream_) {
      stream_ = position->stream;
      seen_ = {};
      open_.clear();
      acknowledged_ = 0;
    }
    // A chain sends again what it has no acknowledgement for, so ours may have been lost.
    if (position->seq <= acknowledged_) acknowledged_ = position->seq - 1;
    if (!seen_.add(position->seq)) return;
    if (content) open_.insert(position->seq);
  }
  if (content) arrived_.push_back({position.value_or(Position{}), *std::move(content)});
}

std::optional<Incoming> Inbox::take(std::uint64_t sent) {
  assert(!in_hand_);
  if (empty()) return std::nullopt;
  Arrival arrival = std::move(arrived_.front());
  arrived_.pop_front();
  in_hand_ = {std::move(arrival.position), sent};
  return std::move(arrival.content);
}

void Inbox::finish(std::uint64_t sent) {
  if (!in_hand_) return;
  if (sent == in_hand_->sent) {
    close(in_hand_->position);
  } else {
    replied_to_.push_back({in_hand_->position, sent});
  }
  in_hand_.reset();
}

void Inbox::release(std::uint64_t stored) {
  for (; !replied_to_.empty() && replied_to_.front().sent <= stored; replied_to_.pop_front()) {
    close(replied_to_.front().position);
  }
}

std::optional<Position> Inbox::ack_due() const {
  const std::uint64_t seq =
      open_.empty() ? seen_.complete_to() : std::min(seen_.complete_to(), *open_.begin() - 1);
  if (seq <= acknowledged_ || seq < seen_.first()) return std::nullopt;
  return Position{stream_, seq};
}

void Inbox::close(const Position& position) {
  if (position.stream == stream_) open_.erase(position.seq);
}

}  // namespace reparley::agents
