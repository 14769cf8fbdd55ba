#include "agents/client/inbox.hpp"

#include <algorithm>
#include <utility>
#include <variant>

namespace reparley::agents {

void Inbox::add(ChainFrame frame) {
  if (frame.position && !admit(*frame.position, frame.acked)) return;
  const bool has_content = frame.content.has_value();
  if (has_content) arrived_.push_back(*std::move(frame.content));
  if (!frame.position) return;
  unsettled_.push_back({frame.position->seq, taken_ + arrived_.size()});
  if (!has_content) return;
  std::visit([&](auto& content) { content.position = *std::move(frame.position); },
             arrived_.back());
}

bool Inbox::admit(const Position& position, std::optional<std::uint64_t> acked) {
  if (position.stream != stream_) {
    stream_ = position.stream;
    seen_ = settled_ = acknowledged_ = 0;
    unsettled_.clear();
  }
  // A chain sends again what it has no acknowledgement for, so ours may have been lost.
  if (position.seq > 0) acknowledged_ = std::min(acknowledged_, position.seq - 1);
  const bool overtakes = acked && position.seq > std::max(seen_, *acked) + 1;
  if (position.seq <= seen_ || overtakes) return false;
  seen_ = position.seq;
  return true;
}

std::optional<Incoming> Inbox::take() {
  if (empty()) return std::nullopt;
  Incoming oldest = std::move(arrived_.front());
  arrived_.pop_front();
  ++taken_;
  return oldest;
}

void Inbox::finish(std::uint64_t count, std::uint64_t sent) {
  auto frame = std::ranges::partition_point(
      unsettled_, [](const Unsettled& finished) { return finished.sent.has_value(); });
  for (; frame != unsettled_.end() && frame->arrival <= count; ++frame) frame->sent = sent;
}

void Inbox::release(std::uint64_t stored) {
  while (!unsettled_.empty() && unsettled_.front().sent && unsettled_.front().sent <= stored) {
    settled_ = unsettled_.front().seq;
    unsettled_.pop_front();
  }
}

std::optional<Position> Inbox::ack_due() const {
  if (settled_ <= acknowledged_) return std::nullopt;
  return Position{stream_, settled_};
}

void Inbox::mark_acknowledged(const Position& ack, Deadline now) {
  acknowledged_ = ack.seq;
  next_ack_time_ = now + ack_interval;
}

}  // namespace reparley::agents
