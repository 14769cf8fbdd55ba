#include "agents/client/outbox.hpp"

#include <fmt/core.h>
#include <reparley/error.hpp>

#include <algorithm>
#include <memory>
#include <utility>

namespace reparley::agents {
namespace {

Error forgotten(std::uint64_t before, std::uint64_t now) {
  return {"store-replaced",
          fmt::format("the chain had stored {} of this agent's messages and now knows of {}, so "
                      "its state file was replaced or rolled back; put the latest back, or "
                      "restart the agent to begin afresh",
                      before, now)};
}

}  // namespace

void Outbox::add(std::string frame, Deadline now) {
  if (empty()) quiet_since_ = now;
  bytes_ += frame.size();
  frames_.push_back(std::make_shared<const std::string>(std::move(frame)));
}

void Outbox::acknowledge(const Position& ack, Deadline now) {
  if (!ack.stream.empty() && ack.stream != stream_) return;
  if (ack.stream == stream_ && ack.seq < stored_) throw forgotten(stored_, ack.seq);
  if (ack.seq <= stored_ || ack.seq > added()) return;
  for (; stored_ < ack.seq; ++stored_) {
    bytes_ -= frames_.front()->size();
    frames_.pop_front();
    if (transmitted_ > 0) --transmitted_;
  }
  quiet_since_ = now;
  interval_ = first_interval;
}

void Outbox::go_back_if_quiet(Deadline now) {
  if (now < resend_time()) return;
  // While the chain is away or not reading, copies would only pile up behind the queued frame.
  const bool still_queued = frames_.front().use_count() > 1;
  if (!still_queued) transmitted_ = 0;
  quiet_since_ = now;
  interval_ = std::min(2 * interval_, last_interval);
}

}  // namespace reparley::agents
