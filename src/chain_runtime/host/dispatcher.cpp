#include "chain_runtime/host/dispatcher.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "chain_runtime/host/event_environment.hpp"

namespace reparley {
namespace {

constexpr int most_timers_per_turn = 1024;

DeadLetter version_mismatch(std::string message) {
  return {{"version-mismatch", std::move(message)}};
}

std::string_view kind_of_timer(const Event& event) {
  if (std::holds_alternative<Deadline>(event)) return entry_kind::deadline;
  return std::holds_alternative<Timeout>(event) ? entry_kind::timeout : entry_kind::expiry;
}

}  // namespace

Dispatcher::Dispatcher(const PartyContext& context, const Codec& codec,
                       const Conversations& conversations, Journal& journal, Courier& courier)
    : context_(context),
      codec_(codec),
      conversations_(conversations),
      journal_(journal),
      courier_(courier),
      tables_(context),
      engines_(context.program.versions().size()) {
  const Membership& member = context.member;
  for (VersionId wire = member.speaks.value_or(0); wire < engines_.size(); ++wire) {
    engines_[wire].emplace(context.program, Seat{member.role, member.speaks, wire},
                           member.limits.message);
  }
}

void Dispatcher::start() {
  for (const Engagement& engagement : context_.member.engagements) {
    const auto stored = context_.store.engagement_state(engagement.name.text);
    standings_[&engagement] = {stored ? intact(codec_.decode_engagement(*stored))
                                      : EngagementState{}};
    advance_setup(engagement);
  }
}

void Dispatcher::dispatch(const Event& event, Conversation conversation, std::uint64_t entry) {
  const Engagement& engagement = *conversation.engagement;
  if (must_wait(conversation)) {
    if (!conversation.stored) conversations_.save(conversation);
    context_.store.set_aside(
        {entry, engagement.name.text, conversation.name, codec_.encode(event)});
    ++standings_.at(&engagement).set_aside;
  } else if (handle(event, conversation, entry) && conversation.is_setup()) {
    advance_setup(engagement);
  }
}

void Dispatcher::fire_timers() {
  for (int fired = 0; fired < most_timers_per_turn; ++fired) {
    const auto timer = context_.store.take_due_timer(context_.now());
    if (!timer) return;
    const auto engagement = conversations_.engagement_called(timer->engagement);
    if (!engagement) {
      context_.log("warning[unknown-engagement]: a timer has run out unheeded: " +
                   engagement.error().message);
      continue;
    }
    const Event event = intact(codec_.decode_event(timer->event));
    auto conversation =
        conversations_.find(**engagement, timer->conversation, context_.program.last_version());
    const auto entry =
        journal_.record(journal_.draft(kind_of_timer(event), subject_of(event), conversation));
    dispatch(event, std::move(conversation), entry);
  }
}

std::size_t Dispatcher::events_set_aside(const Engagement& engagement) const {
  return standings_.at(&engagement).set_aside;
}

bool Dispatcher::must_wait(const Conversation& conversation) const {
  const auto& engine = engines_[conversation.version];
  return !conversation.is_setup() && engine &&
         !engine->is_ready(standings_.at(conversation.engagement).state);
}

bool Dispatcher::handle(const Event& event, Conversation& conversation, std::uint64_t entry) {
  const auto outcome = run_chain(event, conversation);
  if (outcome) {
    courier_.post(*outcome, conversation, entry);
  } else {
    courier_.bury(event, outcome.error(), origin_of(event, conversation), conversation, entry);
  }
  return static_cast<bool>(outcome);
}

/// Saves the new state if, and only if, the outcome can be posted.
Result<Outcome, DeadLetter> Dispatcher::run_chain(const Event& event, Conversation& conversation) {
  const auto name_of = [&](VersionId version) { return context_.program.version(version).name(); };
  const auto& engine = engines_[conversation.version];
  if (!engine) {
    return version_mismatch(
        fmt::format("the conversation is in {}, and the agent speaks the later {}",
                    name_of(conversation.version), name_of(*context_.member.speaks)));
  }
  if (const auto* envelope = std::get_if<Envelope>(&event);
      envelope && envelope->message->version != conversation.version) {
    return version_mismatch(
        fmt::format("the conversation began in {} here, and in {} at the sender",
                    name_of(conversation.version), name_of(envelope->message->version)));
  }
  EngagementState& lasting = standings_.at(conversation.engagement).state;
  std::optional<EngagementState> trial;
  if (conversation.is_setup()) trial = lasting;
  EventEnvironment environment(context_, *conversation.engagement);
  auto outcome = trial ? engine->handle(event, *trial, trial->setup, environment)
                       : engine->handle(event, lasting, conversation.state, environment);
  if (!outcome) return outcome;
  if (const Status bound = courier_.can_post(*outcome, conversation); !bound)
    return DeadLetter{bound.error()};
  if (const Status room = tables_.change(*conversation.engagement, outcome->rows); !room)
    return DeadLetter{room.error()};
  if (trial) {
    lasting = std::move(*trial);
    context_.store.save_engagement_state(conversation.engagement->name.text,
                                         codec_.encode(lasting));
  }
  conversations_.save(conversation);
  return outcome;
}

/// A timer answers to whoever sent the message that started it.
Origin Dispatcher::origin_of(const Event& event, const Conversation& conversation) const {
  if (const auto* timeout = std::get_if<Timeout>(&event)) {
    const auto& timers = conversation.is_setup()
                             ? standings_.at(conversation.engagement).state.setup.timers
                             : conversation.state.timers;
    const auto started = std::ranges::find(timers, timeout->timer, &Held::name);
    if (started != timers.end()) return started->origin;
  }
  return engines_.back()->origin_of(event);
}

void Dispatcher::advance_setup(const Engagement& engagement) {
  Conversation setup{.engagement = &engagement, .version = context_.program.last_version()};
  while (engines_.back()->needs_init(standings_.at(&engagement).state)) {
    const auto entry = journal_.record(journal_.draft(entry_kind::init, "init", setup));
    if (!handle(Init{entry}, setup, entry)) break;
  }
  release_set_aside(engagement);
}

void Dispatcher::release_set_aside(const Engagement& engagement) {
  std::size_t& still_waiting = standings_.at(&engagement).set_aside = 0;
  std::uint64_t last = 0;
  while (const auto waiting = context_.store.next_set_aside(engagement.name.text, last)) {
    last = waiting->id;
    auto conversation =
        conversations_.find(engagement, waiting->conversation, context_.program.last_version());
    if (must_wait(conversation)) {
      ++still_waiting;
      continue;
    }
    context_.store.remove_set_aside(waiting->id);
    handle(intact(codec_.decode_event(waiting->event)), conversation, waiting->id);
  }
}

}  // namespace reparley
