// The half of `Transit` that runs a reaction's operations. The other half moves messages.

#include <fmt/core.h>

#include <utility>

#include "chain_runtime/engine/transit.hpp"
#include "protocols/edits.hpp"
#include "protocols/table_key.hpp"
#include "support/overloaded.hpp"

namespace reparley {

using Passed = Transit::Passed;

/// Runs the next operation of the innermost reaction.
Passed Transit::step() {
  Frame& frame = frames_.back();
  const Interceptor& reaction = *frame.rule->declared;
  if (frame.next_operation == reaction.operations.size()) {
    frames_.pop_back();
    return {};
  }
  const Operation& operation = reaction.operations[frame.next_operation];
  const auto at_once = [&](const auto& each) {
    ++frame.next_operation;
    const Status done = perform(each, frame);
    return done ? Passed() : DeadLetter{done.error(), reaction.place};
  };
  return std::visit(
      Overloaded{[&](const Emission& each) { return emit_next(frame, each); }, at_once}, operation);
}

/// Sends off the emission's message, or with `for`, that of its next element.
Passed Transit::emit_next(Frame& frame, const Emission& emission) {
  const Place& place = frame.rule->declared->place;
  const Heading& heading = frame.rule->headings[frame.next_operation];
  Scope scope = scope_of(frame);
  if (!emission.each) {
    ++frame.next_operation;
    return emit(frame, emission, heading, scope);
  }
  if (!frame.elements_left) {
    auto elements = elements_of(emission.each->list, scope);
    if (!elements) return DeadLetter{elements.error(), place};
    frame.elements_left.emplace(elements->rbegin(), elements->rend());
    reactions_left_ += elements->size() * interceptors_;
  }
  if (frame.elements_left->empty()) {
    frame.elements_left.reset();
    ++frame.next_operation;
    return {};
  }
  const Json element = frame.elements_left->back();
  frame.elements_left->pop_back();
  const Local local{emission.each->variable.text, element, scope.locals};
  scope.locals = &local;
  return emit(frame, emission, heading, scope);
}

/// `frame` is not used once the message travels, which may move it.
Passed Transit::emit(const Frame& frame, const Emission& emission, const Heading& heading,
                     const Scope& scope) {
  const Place& place = frame.rule->declared->place;
  auto payload = edited(emission.edits, scope, limits_);
  if (!payload) return DeadLetter{payload.error(), place};
  const std::size_t gap = frame.position + (heading.direction == Direction::snd ? 1 : 0);
  return travel({heading, std::move(*payload), frame.layer, gap, place});
}

Status Transit::perform(const Assignment& assignment, Frame& frame) {
  const auto value = stored_value(assignment.value, frame);
  if (!value) return value.error();
  traces_.memory.set(assignment.variable.text, *value);
  return {};
}

Status Transit::perform(const Invocation& invocation, Frame& frame) {
  const auto result = evaluate(invocation.call, scope_of(frame));
  return result ? Status() : result.error();
}

Status Transit::perform(const Failure& failure, Frame& /*frame*/) {
  return Error{"error-reached", failure.text};
}

Status Transit::perform(const Keep& keep, Frame& frame) {
  return traces_.memory.keep(held(keep.slot, frame), keep.within);
}

Status Transit::perform(const Take& take, Frame& frame) {
  const auto taken = traces_.memory.take(take.slot.text);
  if (!taken) return Error{"error-reached", fmt::format("nothing is kept in `{}`", take.slot.text)};
  add_cause(*taken);
  frame.taken =
      std::make_shared<const Binding>(take.variable.text, taken->payload.body, frame.taken);
  return {};
}

Status Transit::perform(const Timing& timing, Frame& frame) {
  if (timing.after) {
    traces_.memory.start(held(timing.timer, frame), *timing.after);
  } else {
    traces_.memory.stop(timing.timer.text);
  }
  return {};
}

Status Transit::perform(const Put& put, Frame& frame) {
  const auto key = stored_value(put.key, frame);
  if (!key) return key.error();
  const auto value = stored_value(put.value, frame);
  if (!value) return value.error();
  if (traces_.memory.is_symbolic()) return {};  // To the verifier every row is unknown.
  auto text = table_key(*key);
  if (!text) return text.error();
  traces_.memory.put({put.table.text, std::move(*text), *value});
  return {};
}

Status Transit::perform(const Absorb& /*absorb*/, Frame& /*frame*/) {
  std::vector<const MessageRule*>& absorbed = traces_.outcome.absorbed;
  absorbed = stands_for_;
  if (arrived_ != nullptr) absorbed.push_back(arrived_);
  return {};
}

Result<Value> Transit::stored_value(const Expression& expression, const Frame& frame) {
  auto value = evaluate(expression, scope_of(frame));
  if (!value || !*value) return value;
  const Status fits = check_limits((*value)->text().size(), **value, limits_);
  return fits ? value : fits.error();
}

Held Transit::held(const Name& name, const Frame& frame) const {
  return {.name = name.text,
          .type = frame.rule->declared->trigger.message.text,
          .payload = frame.payload,
          .facts = traces_.facts,
          .stands_for = stands_for_,
          .origin = origin_,
          .hops = hops_};
}

void Transit::add_cause(const Held& cause) {
  traces_.facts.merge(cause.facts);
  for (const MessageRule* message : cause.stands_for) stand_for(*message);
}

Scope Transit::scope_of(const Frame& frame) {
  Scope scope = scope_of(frame.payload);
  if (frame.taken) scope.locals = &frame.taken->local;
  return scope;
}

Scope Transit::scope_of(const Payload& payload) {
  const Variables& own = traces_.memory.variables();
  const bool in_setup = &conversation_ == &engagement_.setup;
  return {payload, own, in_setup ? own : engagement_.setup.variables, traces_.memory};
}

}  // namespace reparley
