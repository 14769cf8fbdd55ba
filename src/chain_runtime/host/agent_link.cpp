#include "chain_runtime/host/agent_link.hpp"

#include <fmt/core.h>

#include "support/overloaded.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

constexpr std::size_t most_waiting = 1024;
constexpr std::size_t most_waiting_bytes = std::size_t{16} * 1024 * 1024;
constexpr Duration grace = Presence::longest_overcount + Duration(500);

}  // namespace

AgentLink::AgentLink(const PartyContext& context, Edge& edge, Outbox& outbox)
    : context_(context), edge_(edge), outbox_(outbox), last_answer_(outbox.queued()) {}

void AgentLink::receive(const Admit& admit) {
  note_presence();
  read_edge();
  const std::uint64_t queued_before = outbox_.queued();
  while (!waiting_.empty() && try_to_admit(waiting_.front(), admit)) {
    waiting_bytes_ -= waiting_.front().size();
    waiting_.pop_front();
  }
  if (outbox_.queued() != queued_before) last_answer_ = outbox_.queued();
}

void AgentLink::note_presence() {
  const Presence before = std::exchange(presence_, edge_.presence());
  if (presence_ == before) return;
  heard_all_ = false;
  outbox_.rewind();
  const bool all_are_new = presence_.peers <= presence_.connections - before.connections;
  if (all_are_new) frames_sent_ = 0;
  if (presence_.peers <= 1) {
    grace_ends_.reset();
  } else if (before.peers <= 1) {
    grace_ends_ = context_.now() + grace;
  }
}

void AgentLink::read_edge() {
  heard_all_ = false;
  for (std::size_t read = 0; read < most_waiting && wants_input(); ++read) {
    auto input = edge_.receive();
    heard_all_ = !input;
    if (!input) return;
    std::visit(Overloaded{[&](const Receipt& receipt) { take(receipt); },
                          [&](Submission& submission) {
                            waiting_bytes_ += submission.size();
                            waiting_.push_back(std::move(submission));
                          }},
               *input);
  }
}

void AgentLink::take(const Receipt& receipt) {
  const std::string& stream = context_.store.id();
  if (context_.member.acks && receipt.stream.value_or(stream) == stream)
    outbox_.acknowledge(receipt.seq);
}

bool AgentLink::try_to_admit(const Submission& submission, const Admit& admit) {
  if (!submission.sequence) return admit(submission);
  const auto& [stream, seq] = *submission.sequence;
  std::uint64_t stored = context_.store.stream_position(stream);
  if (seq == stored + 1) {
    if (!admit(submission)) return false;
    context_.store.save_stream_position(stream, ++stored);
  } else if (stored == 0 && std::exchange(last_unknown_stream_, stream) != stream) {
    context_.log(
        fmt::format("warning[stream-gap]: the agent's stream `{}` has come to {}, and is "
                    "ignored until it is sent from 1",
                    abbreviated(stream), seq));
  }
  unacknowledged_[stream] = stored;
  return true;
}

void AgentLink::transmit() {
  note_presence();
  outbox_.rewind_if_overdue();
  end_grace_if_due();
  // An agent that comes back sends again and is acknowledged then. Another would be confused.
  if (!is_attended()) unacknowledged_.clear();
  // Waiting for room in the window could deadlock: an agent may acknowledge only after we have.
  if (!unacknowledged_.empty()) outbox_.make_due(last_answer_);
  hand_over();
  if (outbox_.sent().seq < last_answer_) return;
  std::erase_if(unacknowledged_, [&](const auto& stored) {
    const bool sent = may_send() && edge_.acknowledge({stored.first, stored.second});
    if (sent) ++frames_sent_;
    return sent;
  });
}

void AgentLink::end_grace_if_due() {
  if (!grace_ends_ || context_.now() < *grace_ends_) return;
  grace_ends_.reset();
  context_.log(fmt::format(
      "warning[two-agents]: {} connections are open at the agent's address, and each gets every "
      "delivery{}; close all but one",
      presence_.peers,
      context_.member.acks
          ? ""
          : fmt::format(" until one has had {} frames, after which none does", Edge::room)));
}

/// Nothing shows which of several connections reads, so all are served. Once one of them may be
/// full, another could get a frame twice, and only an agent that acknowledges expects that.
bool AgentLink::may_send() const {
  if (presence_.peers <= 1) return is_attended();
  return !grace_ends_ && (context_.member.acks || frames_sent_ < Edge::room);
}

void AgentLink::hand_over() {
  while (outbox_.has_unsent() && may_send() && edge_.is_open()) {
    for (const auto& [cursor, item] : outbox_.unsent()) {
      if (!may_send() || !edge_.deliver(item, placement_of(cursor))) break;
      outbox_.note_sent(cursor);
      ++frames_sent_;
    }
    if (!context_.member.acks) outbox_.acknowledge(outbox_.sent().seq);
  }
}

Placement AgentLink::placement_of(const Cursor& cursor) const {
  Placement placement{.sequence = {context_.store.id(), cursor.seq}};
  if (context_.member.acks) placement.acked = outbox_.acked().seq;
  return placement;
}

std::optional<Instant> AgentLink::next_transmission() const {
  return earlier(outbox_.overdue_at(), grace_ends_);
}

bool AgentLink::wants_input() const {
  return waiting_.size() < most_waiting && waiting_bytes_ < most_waiting_bytes;
}

bool AgentLink::is_drained() const {
  return heard_all_ && waiting_.empty() && (!is_attended() || outbox_.size() == 0);
}

}  // namespace reparley
