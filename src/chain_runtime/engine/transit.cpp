#include "chain_runtime/engine/transit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "chain_runtime/engine/forgery.hpp"
#include "chain_runtime/engine/meanings.hpp"
#include "protocols/edits.hpp"
#include "protocols/notation.hpp"

namespace reparley {
namespace {

using Passed = Transit::Passed;

DeadLetter too_many_hops(std::size_t limit, const Place& place) {
  return {{"loop", fmt::format("one message has caused more than {} others", limit)}, place};
}

}  // namespace

Transit::Transit(const Engine& engine, const EngagementState& engagement,
                 const ConversationState& conversation, Environment& environment, Origin origin)
    : program_(engine.program()),
      seat_(engine.seat()),
      limits_(engine.limits()),
      engagement_(engagement),
      conversation_(conversation),
      origin_(origin),
      traces_{.memory = {conversation, environment}} {
  for (VersionId layer = top() + 1; layer <= seat_.wire; ++layer)
    interceptors_ += layer_at(layer).size();
  // Room for every interceptor to answer every hop, and still an end to a loop inside the chain.
  reactions_left_ = interceptors_ * limits_.hops;
}

Passed Transit::from_agent(const MessageRule& message, const Payload& payload, Facts past) {
  const Place& place = message.declared->name.place;
  if (const Status fits = check_limits(payload.size(), {}, limits_); !fits)
    return DeadLetter{fits.error()};
  if (Passed fits = check_fields(message, payload, place); !fits) return fits;
  traces_.facts = std::move(past);
  mean(message, payload);
  if (top() == seat_.wire) return send(message, payload);
  stand_for(message);
  return run({{Direction::snd, message.type, message.receiver}, payload, top() + 1, 0, place});
}

Passed Transit::from_agent(const TakenOver& message, const Payload& payload, Facts past) {
  if (const Status fits = check_limits(payload.size(), {}, limits_); !fits)
    return DeadLetter{fits.error()};
  traces_.facts = std::move(past);
  if (message.replaces != nullptr) {
    mean(*message.replaces, payload);
    stand_for(*message.replaces);
  }
  return run({message.heading, payload, 1, message.position + 1,
              layer_at(1).at(message.position).declared->place});
}

Passed Transit::from_timer(const std::string& timer) {
  const auto started = traces_.memory.stop(timer);
  if (!started) return {};
  origin_ = started->origin;
  traces_.facts = engagement_.setup.known;
  add_cause(*started);
  for (VersionId layer = top() + 1; layer <= seat_.wire; ++layer) {
    Traveller alarm{.payload = started->payload, .layer = layer};
    for (std::size_t position = 0; position < layer_at(layer).size(); ++position) {
      const Interceptor& each = *layer_at(layer).at(position).declared;
      if (each.kind != Interceptor::Kind::timeout || each.trigger.message.text != timer) continue;
      const auto reacted = react(alarm, position);
      if (!reacted) return reacted.error();
      if (*reacted) return finish();
    }
  }
  return {};
}

Passed Transit::from_wire(const Envelope& envelope) {
  const MessageRule& message = *envelope.message;
  const Place& place = message.declared->name.place;
  if (envelope.hops > limits_.hops) return too_many_hops(limits_.hops, place);
  if (Passed fits = check_fields(message, envelope.payload, place); !fits) return fits;
  traces_.outcome.crossings.push_back({Direction::rcv, &message});
  arrived_ = &message;
  hops_ = envelope.hops;
  stands_for_ = envelope.stands_for;
  traces_.facts = engagement_.setup.known;
  believe(envelope.facts);
  Traveller traveller{.heading = {Direction::rcv, message.type, message.sender},
                      .payload = envelope.payload,
                      .layer = seat_.wire,
                      .gap = layer_at(seat_.wire).size(),
                      .made_at = place};
  return top() == seat_.wire ? deliver(traveller) : run(std::move(traveller));
}

Passed Transit::from_init(VersionId layer) {
  starting_layer_ = layer;
  traces_.facts = engagement_.setup.known;
  Payload nothing;
  return run({{Direction::rcv, SymbolTable::init}, nothing, layer, layer_at(layer).size()});
}

Passed Transit::run(Traveller first) {
  Passed passed = travel(std::move(first));
  return passed ? finish() : passed;
}

// Depth first, on a stack of our own: a chain can be longer than the call stack is deep.
Passed Transit::finish() {
  Passed passed;
  while (passed && !frames_.empty()) passed = step();
  return passed;
}

/// Moves a message until a reaction consumes it, or it leaves the chain.
Passed Transit::travel(Traveller traveller) {
  const bool is_init = traveller.heading.type == SymbolTable::init;
  if (is_init && !awaits_init(traveller.layer)) return {};
  while (true) {
    const auto consumed = meet_interceptors(traveller);
    if (!consumed) return consumed.error();
    if (*consumed) return {};
    if (is_init) {
      traces_.init_reached_top = true;
      return {};
    }
    if (traveller.heading.direction == Direction::snd) {
      if (traveller.layer == seat_.wire) return put_on_wire(traveller);
      leave_version(traveller);
    } else {
      enter_version(traveller);
      if (traveller.layer == top()) return deliver(traveller);
    }
  }
}

/// Whether an interceptor of the traveller's layer consumes it.
Result<bool, DeadLetter> Transit::meet_interceptors(Traveller& traveller) {
  const Layer& layer = layer_at(traveller.layer);
  while (const auto position = layer.next_match(traveller.heading, traveller.gap)) {
    auto consumed = react(traveller, *position);
    if (!consumed || *consumed) return consumed;
    traveller.gap = *position + (traveller.heading.direction == Direction::snd ? 1 : 0);
  }
  return false;
}

/// Whether the interceptor at `position`, which matches the traveller, consumes it.
Result<bool, DeadLetter> Transit::react(Traveller& traveller, std::size_t position) {
  const InterceptorRule& rule = layer_at(traveller.layer).at(position);
  const Interceptor& interceptor = *rule.declared;
  if (interceptor.kind == Interceptor::Kind::kill) {
    const std::string text = fmt::format("it reached `kill {}`", to_text(interceptor.trigger));
    return DeadLetter{{"kill-reached", text}, interceptor.place};
  }
  if (is_left_to_agent(seat_, rule) && passes_on(rule)) return false;
  if (is_left_to_agent(seat_, rule) && rule.trigger.direction == Direction::rcv) {
    const Passed handed = hand_over(traveller, rule);
    if (!handed) return handed.error();
    return true;
  }
  const auto& condition = interceptor.condition;
  const auto applies = condition ? holds(*condition, scope_of(traveller.payload)) : true;
  if (!applies) return DeadLetter{applies.error(), condition->place};
  if (!*applies) return false;
  if (reactions_left_-- == 0) {
    return DeadLetter{{"loop", "the chain's reactions set one another off without end"},
                      interceptor.place};
  }
  frames_.push_back({&rule, traveller.layer, position, std::move(traveller.payload)});
  return true;
}

/// A send passes from its layer to the next one down.
void Transit::leave_version(Traveller& traveller) {
  const MessageRule* message =
      program_.version(traveller.layer).find_message(traveller.heading.type);
  if (message != nullptr && message->sender == seat_.role) {
    mean(*message, traveller.payload);
    stand_for(*message);
    if (!traveller.heading.peer) traveller.heading.peer = message->receiver;
  }
  ++traveller.layer;
  traveller.gap = 0;
}

/// A receipt passes from its layer to the next one up.
void Transit::enter_version(Traveller& traveller) {
  const VersionId version = --traveller.layer;
  traveller.gap = layer_at(version).size();
  const MessageRule* message = program_.version(version).find_message(traveller.heading.type);
  if (message == nullptr || message->receiver != seat_.role) return;
  if (!traveller.heading.peer) traveller.heading.peer = message->sender;
  traces_.outcome.crossings.push_back({Direction::rcv, message});
  if (stand_for(*message)) {
    // It never left this version: its sender has upgraded, or a chain has made it up.
    believe(read_through_map(program_, version, seat_.wire, traces_.facts));
    const std::uint64_t cases = cases_of(*message, traveller.payload, traces_.memory);
    apply_meanings(program_, {Direction::rcv, message, cases}, traces_.facts);
  }
}

void Transit::mean(const MessageRule& message, const Payload& payload) {
  const Crossing leaving{Direction::snd, &message, cases_of(message, payload, traces_.memory)};
  apply_meanings(program_, leaving, traces_.facts);
  traces_.outcome.crossings.push_back(leaving);
}

/// False if the event stood for it already.
bool Transit::stand_for(const MessageRule& message) {
  const auto at = std::ranges::lower_bound(stands_for_, message.id, {}, &MessageRule::id);
  if (at != stands_for_.end() && *at == &message) return false;
  stands_for_.insert(at, &message);
  return true;
}

/// Takes in facts from outside, but nobody tells this chain what it has said itself.
void Transit::believe(const Facts& claimed) {
  const Knowledge known{conversation_.known, engagement_.setup.known};
  for (const auto& [fact, count] : claimed.entries()) {
    const auto own = own_count(program_, seat_, known, fact);
    traces_.facts.raise(fact, std::min(count, own.value_or(count)));
  }
}

Passed Transit::put_on_wire(const Traveller& traveller) {
  const Version& version = program_.version(seat_.wire);
  const MessageRule* message = version.find_message(traveller.heading.type);
  if (message == nullptr || message->sender != seat_.role ||
      message->receiver != traveller.heading.peer.value_or(message->receiver)) {
    const auto& peer = traveller.heading.peer;
    const std::string text = fmt::format(
        "`{}` has no message `{}` from `{}`{}", version.name(),
        program_.name_of(traveller.heading.type), program_.role_name(seat_.role, seat_.wire),
        peer ? fmt::format(" to `{}`", program_.role_name(*peer, seat_.wire)) : "");
    return DeadLetter{{"guard-violated", text}, traveller.made_at};
  }
  if (!message->guard.holds(traces_.facts)) return false_guard(program_, *message, traces_.facts);
  if (Passed fits = check_fields(*message, traveller.payload, traveller.made_at); !fits)
    return fits;
  mean(*message, traveller.payload);
  return send(*message, traveller.payload);
}

Passed Transit::send(const MessageRule& message, const Payload& payload) {
  std::vector<Envelope>& sends = traces_.outcome.sends;
  if (hops_ + sends.size() >= limits_.hops) {
    return too_many_hops(limits_.hops, message.declared->name.place);
  }
  sends.push_back({&message, payload, traces_.facts, stands_for_, origin_, hops_ + 1});
  return {};
}

Passed Transit::deliver(const Traveller& traveller) {
  const std::string& type = program_.name_of(traveller.heading.type);
  const std::string& role = program_.role_name(seat_.role, top());
  if (!seat_.speaks) {
    return DeadLetter{{"not-delivered", fmt::format("`{}` has no agent to take `{}`", role, type)},
                      traveller.made_at};
  }
  const Version& version = program_.version(top());
  const MessageRule* message = version.find_message(traveller.heading.type);
  if (message == nullptr || message->receiver != seat_.role) {
    const std::string text = fmt::format("the agent speaks `{}`, in which `{}` receives no `{}`",
                                         version.name(), role, type);
    return DeadLetter{{"unexpected-message", text}, traveller.made_at};
  }
  if (top() != seat_.wire) {
    if (Passed fits = check_fields(*message, traveller.payload, traveller.made_at); !fits)
      return fits;
  }
  traces_.outcome.deliveries.push_back({message, traveller.payload, traces_.facts, origin_});
  return {};
}

/// The agent has taken over the reaction, so it gets the message as that would have. What the
/// reaction would have delivered still counts in the agent's version.
Passed Transit::hand_over(const Traveller& traveller, const InterceptorRule& reaction) {
  const MessageRule* message =
      program_.version(traveller.layer).find_message(traveller.heading.type);
  if (message == nullptr || !seat_.speaks) return deliver(traveller);
  for (const Heading& heading : reaction.headings) {
    Traveller in_its_place{heading, traveller.payload, traveller.layer};
    if (heading.direction == Direction::rcv) enter_version(in_its_place);
  }
  traces_.outcome.deliveries.push_back({message, traveller.payload, traces_.facts, origin_});
  return {};
}

Passed Transit::check_fields(const MessageRule& message, const Payload& payload,
                             const Place& blamed) const {
  const std::vector<Field>& fields = message.declared->fields;
  const Status fits = check_body(fields, payload.body);
  if (fits) return {};
  // The verifier's agents send only legal bodies, so there the migration is at fault.
  const bool unsupplied = traces_.memory.is_symbolic() && lacks_field(fields, payload.body);
  return DeadLetter{{unsupplied ? "missing-field" : fits.error().code,
                     fmt::format("in `{}`, {}", message.name(), fits.error().message)},
                    blamed};
}

const Layer& Transit::layer_at(VersionId version) const {
  return program_.version(version).layers[seat_.role];
}

/// `init` passes a layer once. A `rcv init` at any other time comes of an upgraded partner that
/// sets up in a conversation of its own, and has nothing to do.
bool Transit::awaits_init(VersionId layer) const {
  const bool under_way = engagement_.initiating && std::max(engagement_.ready, top()) + 1 == layer;
  return &conversation_ == &engagement_.setup && !traces_.init_reached_top &&
         (under_way || starting_layer_ == layer);
}

}  // namespace reparley
