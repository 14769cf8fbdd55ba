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
    Standing& standing = standings_[&engagement];
    if (stored) standing.state = intact(codec_.decode_engagement(*stored));
    standing.set_aside = context_.store.count_set_aside(engagement.name.text);
    for (const Json& progress : context_.store.open_calls(engagement.name.text)) {
      requests_.push_back(intact(decode_progress(progress)).calls.back().request);
      ++standing.open_calls;
    }
    initiate(engagement);
    release_all(engagement);
  }
}

void Dispatcher::dispatch(const Event& event, Conversation conversation, std::uint64_t entry) {
  const Engagement& engagement = *conversation.engagement;
  if (must_wait(conversation)) {
    context_.store.set_aside(as_waiting(event, conversation, entry));
    ++standings_.at(&engagement).set_aside;
  } else if (handle(event, conversation, entry) && conversation.is_setup()) {
    initiate(engagement);
    release_all(engagement);
  }
}

void Dispatcher::resume(const Answer& answer) {
  const auto call = context_.store.close_call(answer.id);
  if (!call) return;
  const WaitingEvent& waiting = call->waiting;
  const Engagement& engagement = *intact(conversations_.engagement_called(waiting.engagement));
  --standings_.at(&engagement).open_calls;
  Progress progress = intact(decode_progress(call->progress));
  progress.calls.back().result = answer.result;
  const Event event = intact(codec_.decode_event(waiting.event));
  Conversation conversation = conversation_of(engagement, waiting);
  // An agent that has upgraded during the call has no use for `init` any more.
  const bool moot = std::holds_alternative<Init>(event) && !needs_init(engagement);
  const bool passed = !moot && handle(event, conversation, waiting.id, std::move(progress));
  if (passed && conversation.is_setup()) initiate(engagement);
  while (const auto next =
             context_.store.first_set_aside(waiting.engagement, waiting.conversation)) {
    if (!release(engagement, *next)) break;
  }
  if (conversation.is_setup()) release_all(engagement);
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
    auto conversation = conversation_of(**engagement, *timer);
    const auto entry =
        journal_.record(journal_.draft(kind_of_timer(event), subject_of(event), conversation));
    dispatch(event, std::move(conversation), entry);
  }
}

bool Dispatcher::awaits_answers() const {
  return std::ranges::any_of(standings_,
                             [](const auto& each) { return each.second.open_calls > 0; });
}

std::size_t Dispatcher::events_waiting(const Engagement& engagement) const {
  const Standing& standing = standings_.at(&engagement);
  return standing.set_aside + standing.open_calls;
}

bool Dispatcher::must_wait(const Conversation& conversation) const {
  if (has_open_call(conversation)) return true;
  const auto& engine = engines_[conversation.version];
  return !conversation.is_setup() && engine &&
         !engine->is_ready(standings_.at(conversation.engagement).state);
}

bool Dispatcher::has_open_call(const Conversation& conversation) const {
  return standings_.at(conversation.engagement).open_calls > 0 &&
         context_.store.has_open_call(conversation.engagement->name.text, conversation.name);
}

/// Saves a new conversation, which must keep its version while the event waits.
WaitingEvent Dispatcher::as_waiting(const Event& event, Conversation& conversation,
                                    std::uint64_t entry) const {
  if (!conversation.stored) conversations_.save(conversation);
  return {entry, conversation.engagement->name.text, conversation.name, codec_.encode(event)};
}

Conversation Dispatcher::conversation_of(const Engagement& engagement,
                                         const WaitingEvent& waiting) const {
  return conversations_.find(engagement, waiting.conversation, context_.program.last_version());
}

bool Dispatcher::handle(const Event& event, Conversation& conversation, std::uint64_t entry) {
  return handle(event, conversation, entry, {.time = context_.now()});
}

/// False if the event has died, or must run again.
bool Dispatcher::handle(const Event& event, Conversation& conversation, std::uint64_t entry,
                        Progress progress) {
  const auto outcome = run_chain(event, conversation, progress);
  if (outcome) {
    courier_.post(*outcome, conversation, entry);
  } else if (progress.awaits_answer()) {
    const Request& request = requests_.emplace_back(progress.calls.back().request);
    context_.store.open_call(request.id,
                             {as_waiting(event, conversation, entry), encode(progress)});
    ++standings_.at(conversation.engagement).open_calls;
  } else {
    courier_.bury(event, progress, outcome.error(), origin_of(event, conversation), conversation,
                  entry);
  }
  return static_cast<bool>(outcome);
}

/// Saves the new state if, and only if, the outcome can be posted.
Result<Outcome, DeadLetter> Dispatcher::run_chain(const Event& event, Conversation& conversation,
                                                  Progress& progress) {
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
  EventEnvironment environment(context_, *conversation.engagement, progress);
  auto outcome = trial ? engine->handle(event, *trial, trial->setup, environment)
                       : engine->handle(event, lasting, conversation.state, environment);
  const Status repeated = environment.finish();
  if (!outcome) return outcome;
  if (!repeated) return DeadLetter{repeated.error()};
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

bool Dispatcher::needs_init(const Engagement& engagement) const {
  return engines_.back()->needs_init(standings_.at(&engagement).state);
}

void Dispatcher::initiate(const Engagement& engagement) {
  Conversation setup{.engagement = &engagement, .version = context_.program.last_version()};
  while (needs_init(engagement) && !has_open_call(setup)) {
    const auto entry = journal_.record(journal_.draft(entry_kind::init, "init", setup));
    if (!handle(Init{entry}, setup, entry)) break;
  }
}

/// False if the event must go on waiting.
bool Dispatcher::release(const Engagement& engagement, const WaitingEvent& waiting) {
  Conversation conversation = conversation_of(engagement, waiting);
  if (must_wait(conversation)) return false;
  context_.store.remove_set_aside(waiting.id);
  --standings_.at(&engagement).set_aside;
  // It is a timer, and an event ahead of it has started that anew.
  if (context_.store.has_timer(waiting)) return true;
  const Event event = intact(codec_.decode_event(waiting.event));
  if (handle(event, conversation, waiting.id) && conversation.is_setup()) initiate(engagement);
  return true;
}

void Dispatcher::release_all(const Engagement& engagement) {
  std::uint64_t last = 0;
  while (const auto waiting = context_.store.next_set_aside(engagement.name.text, last)) {
    last = waiting->id;
    release(engagement, *waiting);
  }
}

}  // namespace reparley
