#include "refactorings/protocol/receipt.hpp"

#include <tuple>
#include <utility>
#include <vector>

#include "refactorings/protocol/whole_chain.hpp"

namespace reparley::library {
namespace {

/// Follows names through a chain, with no data and no state.
class Walk {
 public:
  explicit Walk(WholeChain chain) : chain_(std::move(chain)) {}

  Receipt from_wire(const Name& message) {
    reach({Direction::rcv, message, chain_.lines.size()});
    while (!open_.empty()) {
      const auto [direction, name, gap] = open_.back();
      open_.pop_back();
      travel(direction, name, gap);
    }
    return receipt_;
  }

 private:
  /// A message on its way, and how many interceptors are above it.
  using Spot = std::tuple<Direction, Name, std::size_t>;

  void reach(const Spot& spot) {
    if (seen_.insert(spot).second) open_.push_back(spot);
  }

  void travel(Direction direction, const Name& message, std::size_t gap) {
    const bool down = direction == Direction::snd;
    while (down ? gap < chain_.lines.size() : gap > 0) {
      const std::size_t position = down ? gap++ : --gap;
      const Interceptor& met = *chain_.lines[position].interceptor;
      if (met.kind == Interceptor::Kind::timeout || met.trigger.direction != direction ||
          met.trigger.message != message) {
        continue;
      }
      react(met, position);
      if (!met.condition) return;
    }
    if (down) receipt_.sends.insert(message);
    if (!down && chain_.has_agent) receipt_.reaches_agent = true;
  }

  /// What `init` goes on to start is no doing of the message that passed it on.
  void react(const Interceptor& reaction, std::size_t position) {
    if (reaction.by_agent) receipt_.reaches_agent = true;
    for (const Operation& operation : reaction.operations) {
      const auto* emission = std::get_if<Emission>(&operation);
      if (emission == nullptr || emission->passage.is_init()) continue;
      const Passage& passage = emission->passage;
      const bool down = passage.direction == Direction::snd;
      reach({passage.direction, passage.message, down ? position + 1 : position});
    }
  }

  WholeChain chain_;
  std::set<Spot> seen_;
  std::vector<Spot> open_;
  Receipt receipt_;
};

}  // namespace

Receipt receipt_of(const Message& message, const Draft& draft) {
  return Walk(whole_chain_of(message.receiver, draft)).from_wire(message.name);
}

}  // namespace reparley::library
