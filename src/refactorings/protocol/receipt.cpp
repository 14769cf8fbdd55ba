#include "refactorings/protocol/receipt.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "protocols/procedures.hpp"
#include "protocols/traversal.hpp"
#include "refactorings/protocol/net_edit.hpp"

namespace reparley::library {
namespace {

/// Whether `later` goes on with the message that an operation has kept, or started a timer with.
bool resumes(const Interceptor& later, const Operation& operation) {
  if (const auto* timing = std::get_if<Timing>(&operation)) {
    return timing->after && later.kind == Interceptor::Kind::timeout &&
           later.trigger.message == timing->timer;
  }
  const auto* keep = std::get_if<Keep>(&operation);
  return keep != nullptr && std::ranges::any_of(later.operations, [&](const Operation& each) {
           const auto* take = std::get_if<Take>(&each);
           return take != nullptr && take->slot == keep->slot;
         });
}

/// Follows names through a chain, with no data and no state.
class Walk {
 public:
  Walk(const LayeredChains& chains, const Name& role)
      : lines_(chains.of(role).lines),
        first_(chains.version(0)),
        agent_(chains.name_of(chains.of(role).role, 0)) {}

  Receipt from_wire(const Name& message) {
    reach({Direction::rcv, message, lines_.size()}, {});
    while (!open_.empty()) {
      const Spot spot = std::move(open_.back());
      open_.pop_back();
      travel(spot, NetEdit(seen_.at(spot)));
    }
    for (const std::size_t position : reacting_) {
      receipt_.reactions.push_back(&lines_[position].interceptor);
    }
    return receipt_;
  }

 private:
  /// A message on its way, and how many interceptors are above it.
  using Spot = std::tuple<Direction, Name, std::size_t>;

  void reach(const Spot& spot, const NetEdit& edits) {
    const auto [known, is_new] = seen_.emplace(spot, edits);
    if (is_new || known->second.widen(edits)) open_.push_back(spot);
  }

  void travel(const Spot& spot, const NetEdit& edits) {
    auto [direction, message, gap] = spot;
    const bool down = direction == Direction::snd;
    while (down ? gap < lines_.size() : gap > 0) {
      const std::size_t position = down ? gap++ : --gap;
      const Interceptor& met = lines_[position].interceptor;
      if (met.kind == Interceptor::Kind::timeout || met.trigger.direction != direction ||
          met.trigger.message != message) {
        continue;
      }
      std::set<std::size_t> done;
      react(position, edits, done);
      if (!met.condition) return;
    }
    if (!down) return reach_agent(edits);
    if (std::string& effect = receipt_.sends[message]; effect.empty()) effect = edits.effect();
  }

  void reach_agent(const NetEdit& edits) {
    if (!agent_) return;
    receipt_.reaches_agent = true;
    for (const Message& own : first_.messages) {
      if (own.sender == *agent_) reach({Direction::snd, own.name, 0}, edits);
    }
  }

  /// `done` keeps a timer that restarts itself from being followed for ever.
  void react(std::size_t position, const NetEdit& edits, std::set<std::size_t>& done) {
    if (!done.insert(position).second) return;
    reacting_.insert(position);
    const Interceptor& reaction = lines_[position].interceptor;
    if (reaction.by_agent) receipt_.reaches_agent = true;
    for (const Operation& operation : reaction.operations) {
      if (const auto* emission = std::get_if<Emission>(&operation)) {
        emit(*emission, position, edits);
        continue;
      }
      for (std::size_t later = 0; later < lines_.size(); ++later) {
        if (resumes(lines_[later].interceptor, operation)) react(later, edits, done);
      }
    }
  }

  /// What `init` goes on to start is no doing of the message that passed it on.
  void emit(const Emission& emission, std::size_t position, NetEdit edits) {
    const Passage& passage = emission.passage;
    if (passage.is_init()) return;
    edits.add(emission);
    const bool down = passage.direction == Direction::snd;
    reach({passage.direction, passage.message, down ? position + 1 : position}, edits);
  }

  const std::vector<Line>& lines_;
  const Protocol& first_;
  std::optional<Name> agent_;  ///< The role's name in the first version, if it is there.
  std::map<Spot, NetEdit> seen_;
  std::vector<Spot> open_;
  std::set<std::size_t> reacting_;
  Receipt receipt_;
};

}  // namespace

Receipt receipt_of(const Message& message, const LayeredChains& chains) {
  return Walk(chains, message.receiver).from_wire(message.name);
}

std::optional<Name> procedure_called_in(const Receipt& receipt) {
  std::optional<Name> called;
  for (const Interceptor* reaction : receipt.reactions) {
    for (const Operation& operation : reaction->operations) {
      const auto* invocation = std::get_if<Invocation>(&operation);
      if (invocation != nullptr) return std::get<Call>(invocation->call.form).procedure;
    }
    for_each_expression(*reaction, [&](const Expression& expression) {
      const auto* call = std::get_if<Call>(&expression.form);
      if (called || call == nullptr || find_procedure(call->procedure.text) != nullptr) return;
      called = call->procedure;
    });
  }
  return called;
}

}  // namespace reparley::library
