#include "chain_runtime/engine/transit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "chain_runtime/engine/meanings.hpp"
#include "protocols/edits.hpp"
#include "protocols/notation.hpp"
#include "support/overloaded.hpp"
#include "support/text_file.hpp"

namespace reparley {
namespace {

using Passed = Transit::Passed;

Passed blame(const Status& status, const Place& place) {
  return status ? Passed() : DeadLetter{status.error(), place};
}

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
      environment_(environment),
      origin_(origin) {
  // Room for every interceptor to answer every hop, and still an end to a loop inside the chain.
  for (VersionId layer = top() + 1; layer <= seat_.wire; ++layer) {
    reactions_left_ += layer_at(layer).size() * limits_.hops;
  }
}

Passed Transit::from_agent(const MessageRule& message, const Payload& payload, Facts past) {
  if (payload.size() > limits_.bytes) return blame(check_limits(payload.size(), {}), {});
  if (Passed fits = check_fields(message, payload); !fits) return fits;
  traces_.facts = std::move(past);
  mean(message);
  if (top() == seat_.wire) return send(message, payload);
  stand_for(message);
  return run({.heading = {Direction::snd, message.type, message.receiver},
              .payload = payload,
              .layer = top() + 1,
              .made_at = message.declared->name.place});
}

Passed Transit::from_wire(const Envelope& envelope) {
  const MessageRule& message = *envelope.message;
  const Place& place = message.declared->name.place;
  if (envelope.hops > limits_.hops) return too_many_hops(limits_.hops, place);
  if (Passed fits = check_fields(message, envelope.payload); !fits) return fits;
  traces_.outcome.crossings.push_back({Direction::rcv, &message});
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

// Depth first, on a stack of our own: a chain can be longer than the call stack is deep.
Passed Transit::run(Traveller first) {
  Passed passed = travel(std::move(first));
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
    const InterceptorRule& rule = layer.at(*position);
    const Interceptor& interceptor = *rule.declared;
    if (interceptor.kind == Interceptor::Kind::kill) {
      const std::string text = fmt::format("it reached `kill {}`", to_text(interceptor.trigger));
      return DeadLetter{{"kill-reached", text}, interceptor.place};
    }
    const auto& condition = interceptor.condition;
    const auto applies = condition ? holds(*condition, scope_of(traveller.payload)) : true;
    if (!applies) return DeadLetter{applies.error(), condition->place};
    if (*applies) {
      if (reactions_left_-- == 0) {
        return DeadLetter{{"loop", "the chain's reactions set one another off without end"},
                          interceptor.place};
      }
      frames_.push_back({&rule, traveller.layer, *position, std::move(traveller.payload)});
      return true;
    }
    traveller.gap = *position + (traveller.heading.direction == Direction::snd ? 1 : 0);
  }
  return false;
}

/// Runs the next operation of the innermost reaction.
Passed Transit::step() {
  Frame& frame = frames_.back();
  const Interceptor& reaction = *frame.rule->declared;
  if (frame.next_operation == reaction.operations.size()) {
    frames_.pop_back();
    return {};
  }
  const std::size_t index = frame.next_operation++;
  const Scope scope = scope_of(frame.payload);
  return std::visit(
      Overloaded{
          [&](const Emission& each) { return emit(frame, each, frame.rule->headings[index]); },
          [&](const Assignment& each) { return blame(assign(each, scope), each.value.place); },
          [&](const Invocation& each) {
            const auto result = evaluate(each.call, scope);
            return result ? Passed() : DeadLetter{result.error(), each.call.place};
          },
          [&](const Failure& each) {
            return Passed(DeadLetter{{"error-reached", each.text}, reaction.place});
          }},
      reaction.operations[index]);
}

/// `frame` is not used once the message travels, which may move it.
Passed Transit::emit(const Frame& frame, const Emission& emission, const Heading& heading) {
  const Place& place = frame.rule->declared->place;
  Payload payload = frame.payload;
  for (const Edit& edit : emission.edits) {
    auto changed = edited(edit, scope_of(payload));
    if (!changed) return DeadLetter{changed.error(), place};
    payload = std::move(*changed);
    const Json& whole =
        edit.target.root == Path::Root::body ? payload.body : payload.meta.value_or(Json());
    if (Passed fits = blame(check_limits(payload.size(), whole), place); !fits) return fits;
  }
  const std::size_t gap = frame.position + (heading.direction == Direction::snd ? 1 : 0);
  return travel({heading, std::move(payload), frame.layer, gap, place});
}

Status Transit::assign(const Assignment& assignment, const Scope& scope) {
  const auto value = evaluate(assignment.value, scope);
  if (!value) return value.error();
  if (!traces_.variables) traces_.variables = conversation_.variables;
  if (!*value) {
    traces_.variables->erase(assignment.variable.text);
    return {};
  }
  // A copy, since a part of a message would keep all of the message in memory.
  const std::string_view text = (*value)->text();
  (*traces_.variables)[assignment.variable.text] = Json::trusted(std::string(text));
  return check_limits(text.size(), **value);
}

/// A send passes from its layer to the next one down.
void Transit::leave_version(Traveller& traveller) {
  const MessageRule* message =
      program_.version(traveller.layer).find_message(traveller.heading.type);
  if (message != nullptr && message->sender == seat_.role) {
    mean(*message);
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
    apply_meanings(program_, *message, traces_.facts);
  }
}

void Transit::mean(const MessageRule& message) {
  apply_meanings(program_, message, traces_.facts);
  traces_.outcome.crossings.push_back({Direction::snd, &message});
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
  for (auto [fact, count] : claimed.entries()) {
    const auto author = program_.sole_author(fact);
    if (author && author->role == seat_.role && author->version >= top()) {
      const std::uint32_t own =
          std::max(conversation_.known.count(fact), engagement_.setup.known.count(fact));
      count = std::min(count, own);
    }
    traces_.facts.raise(fact, count);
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
  if (Passed fits = check_fields(*message, traveller.payload); !fits) {
    return DeadLetter{fits.error().error, traveller.made_at};
  }
  mean(*message);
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
    if (Passed fits = check_fields(*message, traveller.payload); !fits) return fits;
  }
  traces_.outcome.deliveries.push_back({message, traveller.payload, traces_.facts, origin_});
  return {};
}

Passed Transit::check_fields(const MessageRule& message, const Payload& payload) const {
  const std::vector<Field>& fields = message.declared->fields;
  const Status fits = check_body(fields, payload.body);
  if (fits) return {};
  // The verifier's agents send only legal bodies, so there the migration is at fault.
  const bool unsupplied = environment_.is_symbolic() && lacks_field(fields, payload.body);
  return DeadLetter{{unsupplied ? "missing-field" : fits.error().code,
                     fmt::format("in `{}`, {}", message.name(), fits.error().message)},
                    message.declared->name.place};
}

Status Transit::check_limits(std::size_t size, const Json& value) const {
  if (size > limits_.bytes) {
    return Error{"limit",
                 fmt::format("the message is larger than {}", describe_size(limits_.bytes))};
  }
  if (value.depth() > limits_.depth) {
    return Error{"limit", fmt::format("the message is nested more than {} deep", limits_.depth)};
  }
  return {};
}

Scope Transit::scope_of(const Payload& payload) const {
  const Variables& own = traces_.variables ? *traces_.variables : conversation_.variables;
  const bool in_setup = &conversation_ == &engagement_.setup;
  return {payload, own, in_setup ? own : engagement_.setup.variables, environment_};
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
