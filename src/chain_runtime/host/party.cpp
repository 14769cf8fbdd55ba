#include "chain_runtime/host/party.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/unicode.hpp"

namespace reparley {
namespace {

constexpr int most_frames_per_turn = 16;
constexpr Duration patience_with_chains(500);
constexpr Duration patience_with_agents(2000);

}  // namespace

Store::Owner store_owner(const Program& program, const Membership& member) {
  Store::Owner owner{member.name.text};
  for (const Version& version : program.versions()) {
    owner.versions.push_back({version.name(), version.digest, version.role_names[member.role]});
  }
  return owner;
}

Result<std::unique_ptr<Party>> Party::start(const PartyContext& context, Transport& transport,
                                            Edge* edge) {
  std::unique_ptr<Party> party;
  const Status started = context.store.transact([&] {
    party = std::unique_ptr<Party>(new Party(context, transport, edge));
    party->dispatcher_.start();
  });
  if (!started) return started.error();
  return party;
}

Party::Party(const PartyContext& context, Transport& transport, Edge* edge)
    : context_(context),
      transport_(transport),
      codec_(context.program),
      conversations_(context_, codec_),
      journal_(context_),
      courier_(context_, codec_, journal_, outboxes_),
      dispatcher_(context_, codec_, conversations_, journal_, courier_),
      admission_(context_, codec_, conversations_, journal_, courier_, dispatcher_) {
  const auto outbox_for = [&](const std::string& peer, Duration patience) -> Outbox& {
    return outboxes_.try_emplace(peer, context_, peer, patience).first->second;
  };
  for (const std::string& peer : context.member.peers) {
    links_.try_emplace(peer, context_, peer, outbox_for(peer, patience_with_chains));
  }
  if (edge) agent_.emplace(context_, *edge, outbox_for(agent_peer, patience_with_agents));
  for (const std::string& peer : context.store.peers_with_queues()) {
    if (outboxes_.contains(peer)) continue;
    context_.log(fmt::format(
        "warning[stranded]: messages are kept for {}, whom the deployment no longer has",
        peer == agent_peer ? "an agent" : fmt::format("`{}`", peer)));
  }
}

Status Party::turn() {
  if (Status stored = context_.store.transact([&] { take_in(); }); !stored) return stored;
  return context_.store.transact([&] { give_out(); });
}

/// Links come first: their acknowledgements make room for what the agent has sent.
void Party::take_in() {
  for (int taken = 0; taken < most_frames_per_turn; ++taken) {
    const auto arrival = transport_.receive();
    if (!arrival) break;
    take_frame(arrival->bytes);
  }
  for (const Answer& answer : std::exchange(answers_, {})) dispatcher_.resume(answer);
  dispatcher_.fire_timers();
  if (agent_)
    agent_->receive([&](const Submission& submission) { return admission_.admit(submission); });
  next_timer_ = context_.store.next_timer();
}

void Party::take_frame(std::string_view bytes) {
  const auto frame = decode_link_frame(bytes);
  if (!frame) return pass_over_frame("it is not in the format of a link");
  const auto link = links_.find(frame->from);
  if (frame->to != context_.name() || link == links_.end()) {
    return pass_over_frame(fmt::format("it is from `{}` to `{}`, and there is no such link here",
                                       abbreviated(frame->from), abbreviated(frame->to)));
  }
  link->second.receive(*frame, [&](const Json& item) {
    Status taken = admission_.admit(frame->from, item);
    if (taken) ++items_taken_;
    return taken;
  });
}

/// Its sender gets no acknowledgement, so it loses nothing, and will send the same again.
void Party::pass_over_frame(const std::string& reason) {
  if (std::exchange(last_complaint_, reason) == reason) return;
  context_.log("warning[stray-frame]: a frame was ignored: " + reason);
}

void Party::count_refusal(const Error& reason) {
  context_.log(fmt::format("warning[{}]: {}", reason.code, reason.message));
}

void Party::give_out() {
  for (auto& [peer, link] : links_) link.transmit(transport_);
  if (agent_) agent_->transmit();
}

std::optional<Instant> Party::next_turn() const {
  if (!answers_.empty() || (agent_ && agent_->has_work())) return context_.now();
  std::optional<Instant> next = next_timer_;
  if (agent_) next = earlier(next, agent_->next_transmission());
  for (const auto& [peer, link] : links_) next = earlier(next, link.next_transmission());
  return next;
}

bool Party::is_drained() const {
  if (dispatcher_.awaits_answers()) return false;
  return (!agent_ || agent_->is_drained()) && std::ranges::all_of(links_, [&](const auto& link) {
           return link.second.is_halted() || outboxes_.at(link.first).size() == 0;
         });
}

Tally Party::tally() const {
  const auto halted =
      std::ranges::count_if(links_, [](const auto& link) { return link.second.is_halted(); });
  return {.inputs = journal_.next_entry() + items_taken_,
          .faults = courier_.dead_letters() + halted};
}

}  // namespace reparley
