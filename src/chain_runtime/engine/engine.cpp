#include "chain_runtime/engine/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <iterator>
#include <tuple>
#include <utility>

#include "chain_runtime/engine/agent_past.hpp"
#include "chain_runtime/engine/discretion.hpp"
#include "chain_runtime/engine/forgery.hpp"
#include "chain_runtime/engine/meanings.hpp"
#include "chain_runtime/engine/transit.hpp"
#include "protocols/edits.hpp"
#include "support/overloaded.hpp"
#include "support/spelling.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

using Handled = Result<Outcome, DeadLetter>;

/// Of the migrations below the agent, `init` has passed those up to this version.
VersionId initiated(const Seat& seat, const EngagementState& engagement) {
  return std::max(engagement.ready, seat.speaks.value_or(0));
}

DeadLetter refusal(std::string code, std::string message) {
  return {{std::move(code), std::move(message)}, {}};
}

Result<std::vector<AgentMessage>, DeadLetter> answers_to(const MessageRule& message,
                                                         const Scope& scope,
                                                         const MessageLimits& limits) {
  std::vector<AgentMessage> answers;
  for (const Interceptor* reaction : message.answers) {
    const auto applies = reaction->condition ? holds(*reaction->condition, scope) : true;
    if (!applies) return DeadLetter{applies.error(), reaction->place};
    if (!*applies) continue;
    for (const Operation& operation : reaction->operations) {
      const auto& emission = std::get<Emission>(operation);
      auto payload = edited(emission.edits, scope, limits);
      if (!payload) return DeadLetter{payload.error(), reaction->place};
      answers.push_back({emission.passage.message.text, std::move(*payload)});
    }
    break;
  }
  return answers;
}

/// An answer goes on the account of the message that it answers, so that a circle of them ends.
void append(Outcome& outcome, Outcome more, const Origin& origin, std::uint32_t hops) {
  for (Envelope& envelope : more.sends) {
    envelope.origin = origin;
    envelope.hops = hops;
  }
  const auto move_all = [&](auto list) {
    std::ranges::move(more.*list, std::back_inserter(outcome.*list));
  };
  std::apply([&](auto... lists) { (move_all(lists), ...); },
             std::tuple(&Outcome::sends, &Outcome::deliveries, &Outcome::changes, &Outcome::timers,
                        &Outcome::crossings, &Outcome::rows, &Outcome::absorbed));
}

/// Handles one event: decides whether it may enter the chain, and keeps what its transit leaves.
class Handler {
 public:
  Handler(const Engine& engine, EngagementState& engagement, ConversationState& conversation,
          Transit transit)
      : program_(engine.program()),
        seat_(engine.seat()),
        engagement_(engagement),
        conversation_(conversation),
        transit_(std::move(transit)) {}

  Handled operator()(const AgentMessage& sent) {
    const auto message = admit(sent);
    if (message) return place_send(*message, **message, sent.payload);
    const auto taken_over = find_taken_over(program_, seat_, sent.type);
    return taken_over ? place_send(taken_over->replaces, *taken_over, sent.payload)
                      : message.error();
  }

  Handled operator()(const Timeout& timeout) {
    const auto passed = transit_.from_timer(timeout.timer);
    return passed ? Handled(commit()) : passed.error();
  }

  Handled operator()(const Expiry& expiry) {
    transit_.traces().memory.expire(expiry.slot);
    return commit();
  }

  Handled operator()(const Envelope& envelope) {
    assert(envelope.message->version == seat_.wire);
    if (envelope.message->receiver != seat_.role) {
      return refusal("wrong-receiver", fmt::format("`{}` is not for `{}`", envelope.message->name(),
                                                   program_.role_name(seat_.role, seat_.wire)));
    }
    const Knowledge knowledge{conversation_.known, engagement_.setup.known};
    if (const Status honest = check_claims(program_, seat_, knowledge, envelope); !honest) {
      return DeadLetter{honest.error(), envelope.message->declared->name.place};
    }
    const auto passed = transit_.from_wire(envelope);
    return passed ? Handled(commit()) : passed.error();
  }

  Handled operator()(const Init& /*init*/) {
    assert(in_setup() && !engagement_.initiating && initiated(seat_, engagement_) < seat_.wire);
    const auto passed = transit_.from_init(initiated(seat_, engagement_) + 1);
    if (!passed) return passed.error();
    engagement_.initiating = true;
    return commit();
  }

  Handled operator()(const Deadline& deadline) {
    const CommitmentRule& commitment = *deadline.commitment;
    if (commitment.state_in(known()) != CommitmentState::detached) return Outcome{};
    Facts& verdict = transit_.traces().facts;
    verdict.make(commitment.fact(Milestone::violated), true);
    // No guard can ask for it, so it costs the agent nothing, and its next message tells the
    // debtor.
    for (AgentPast::Way& way : conversation_.agent.ways) way.facts.merge(verdict);
    return commit();
  }

 private:
  bool in_setup() const { return &conversation_ == &engagement_.setup; }
  Facts known() const { return merged(conversation_.known, engagement_.setup.known); }

  /// Sends `message` on the past that has seen most, among those in which `guarded` may be sent.
  template <class Sent>
  Handled place_send(const MessageRule* guarded, const Sent& message, const Payload& payload) {
    const Facts nothing;
    const Facts& shared = in_setup() ? nothing : engagement_.setup.known;
    const Condition always;
    auto ways =
        ways_to_send(conversation_.agent, guarded != nullptr ? guarded->guard : always, shared);
    if (ways.empty()) {
      return false_guard(program_, *guarded, merged(conversation_.agent.ways.back().facts, shared));
    }
    const auto passed = transit_.from_agent(message, payload, ways.back().facts);
    if (!passed) return passed.error();
    for (AgentPast::Way& way : ways) {
      for (const Crossing& crossing : transit_.traces().outcome.crossings) {
        if (crossing.direction == Direction::snd) apply_meanings(program_, crossing, way.facts);
      }
    }
    record_send(conversation_.agent, std::move(ways));
    return commit();
  }

  Result<const MessageRule*, DeadLetter> admit(const AgentMessage& sent) const {
    const std::string& role = program_.role_name(seat_.role, seat_.speaks.value_or(seat_.wire));
    if (!seat_.speaks) return refusal("wrong-sender", fmt::format("`{}` has no agent", role));
    const Version& version = program_.version(*seat_.speaks);
    const MessageRule* message = program_.find_message(*seat_.speaks, sent.type);
    if (message == nullptr) return unknown_type(version, sent.type);
    if (message->sender != seat_.role) {
      return refusal("wrong-sender",
                     fmt::format("in `{}`, `{}` is sent by `{}`, not by `{}`", version.name(),
                                 message->name(), message->declared->sender.text, role));
    }
    if (in_setup() && !version.has_setup) {
      return refusal("bad-conversation",
                     "the conversation \"\" is kept for setting up; give this one a name");
    }
    return message;
  }

  static DeadLetter unknown_type(const Version& version, const std::string& type) {
    const auto nearest = nearest_spelling(type, names_in(version.declared->messages));
    return refusal("unknown-type",
                   fmt::format("`{}` has no message `{}`{}", version.name(), abbreviated(type),
                               nearest ? fmt::format("; did you mean `{}`?", *nearest) : ""));
  }

  Outcome commit() {
    Transit::Traces& traces = transit_.traces();
    for (const Delivery& delivery : traces.outcome.deliveries) {
      record_delivery(conversation_.agent, delivery.facts,
                      program_.version(*seat_.speaks).hindrances[seat_.role]);
    }
    traces.memory.commit(conversation_, traces.outcome);
    if (traces.init_reached_top) {
      engagement_.ready = initiated(seat_, engagement_) + 1;
      engagement_.initiating = false;
    }
    if (!conversation_.known.includes(traces.facts)) learn(traces.facts, traces.outcome);
    return std::move(traces.outcome);
  }

  /// Adds to what the chain knows, and notes what that does to the commitments that it follows.
  void learn(const Facts& facts, Outcome& outcome) {
    const Facts before = known();
    Facts after = merged(before, facts);
    for (VersionId id = seat_.speaks.value_or(0); id <= seat_.wire; ++id) {
      settle(program_.version(id), after);
      for (const CommitmentRule& commitment : program_.version(id).commitments) {
        const CommitmentState state = commitment.state_in(after);
        if (state != commitment.state_in(before)) report({&commitment, state}, outcome);
      }
    }
    conversation_.known = std::move(after);
  }

  void report(const CommitmentChange& change, Outcome& outcome) const {
    outcome.changes.push_back(change);
    const CommitmentRule& commitment = *change.commitment;
    if (change.state == CommitmentState::detached && commitment.declared->within &&
        std::ranges::binary_search(commitment.creditors, seat_.role)) {
      outcome.timers.push_back({Deadline{&commitment}, *commitment.declared->within});
    }
  }

  const Program& program_;
  const Seat& seat_;
  EngagementState& engagement_;
  ConversationState& conversation_;
  Transit transit_;
};

}  // namespace

Engine::Engine(const Program& program, Seat seat, MessageLimits limits)
    : program_(&program), seat_(seat), limits_(limits) {
  assert(seat.speaks.value_or(0) <= seat.wire && seat.wire <= program.last_version());
}

bool Engine::needs_init(const EngagementState& engagement) const {
  return !engagement.initiating && !is_ready(engagement);
}

bool Engine::is_ready(const EngagementState& engagement) const {
  return initiated(seat_, engagement) >= seat_.wire;
}

Handled Engine::handle(const Event& event, EngagementState& engagement,
                       ConversationState& conversation, Environment& world) const {
  Discretion environment(world, program_->has_secrets());
  const bool answers = seat_.speaks == 0 && program_->version(0).has_answers &&
                       !seat_.stands_in_for_agent && &conversation != &engagement.setup;
  if (!answers) return handle_alone(event, engagement, conversation, environment);
  // The answers belong to the event, so all of it is tried on a copy.
  ConversationState trial = conversation;
  auto outcome = handle_alone(event, engagement, trial, environment);
  const auto* envelope = std::get_if<Envelope>(&event);
  const std::uint32_t hops = envelope != nullptr ? envelope->hops : 0;
  if (outcome)
    outcome = answer_for_agent(std::move(*outcome), hops, engagement, trial, environment);
  if (outcome) conversation = std::move(trial);
  return outcome;
}

/// Sends what the agent has left to its chain, as the agent would: only if its guard allows it.
Handled Engine::answer_for_agent(Outcome outcome, std::uint32_t hops, EngagementState& engagement,
                                 ConversationState& conversation, Environment& environment) const {
  for (std::size_t next = 0; next < outcome.deliveries.size(); ++next) {
    const Delivery delivery = outcome.deliveries[next];
    const Scope scope{delivery.payload, conversation.variables, engagement.setup.variables,
                      environment};
    const auto answers = answers_to(*delivery.message, scope, limits_);
    if (!answers) return answers.error();
    for (const AgentMessage& answer : *answers) {
      if (++hops > limits_.hops)
        return refusal("loop", "the answers left to the chains do not end");
      auto more = handle_alone(answer, engagement, conversation, environment);
      const bool not_allowed =
          !more && more.error().unguarded == program_->find_message(0, answer.type);
      if (!more && !not_allowed) return more;
      if (more) append(outcome, std::move(*more), delivery.origin, hops);
    }
  }
  return outcome;
}

Handled Engine::handle_alone(const Event& event, EngagementState& engagement,
                             ConversationState& conversation, Environment& environment) const {
  Transit transit(*this, engagement, conversation, environment, origin_of(event));
  return std::visit(Handler(*this, engagement, conversation, std::move(transit)), event);
}

Origin Engine::origin_of(const Event& event) const {
  const auto of_agent = [&](const AgentMessage& sent) {
    const auto* message = seat_.speaks ? program_->find_message(*seat_.speaks, sent.type) : nullptr;
    return Origin{seat_.role, message, sent.serial};
  };
  return std::visit(
      Overloaded{of_agent, [](const Envelope& envelope) { return envelope.origin; },
                 [&](const Init& init) { return Origin{seat_.role, nullptr, init.serial}; },
                 [&](const auto& /*alarm*/) { return Origin{seat_.role}; }},
      event);
}

}  // namespace reparley
