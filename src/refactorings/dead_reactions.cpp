#include "refactorings/dead_reactions.hpp"

#include <fmt/core.h>

#include <map>
#include <ranges>
#include <set>
#include <string>

#include "protocols/notation.hpp"

namespace reparley {
namespace {

/// The messages that can be under way in one direction, at one point of a chain.
class Traffic {
 public:
  explicit Traffic(Direction direction) : direction_(direction) {}

  /// An empty `peer` stands for any.
  void add(const Name& message, const Name& peer) { peers_[message].insert(peer); }

  /// Moves past an interceptor. False if it waits for a message that cannot come.
  bool pass(const Interceptor& interceptor) {
    const bool reached = interceptor.kind == Interceptor::Kind::timeout ||
                         interceptor.trigger.direction != direction_ || meet(interceptor);
    for (const Operation& operation : interceptor.operations) {
      const auto* emission = std::get_if<Emission>(&operation);
      if (emission != nullptr && emission->passage.direction == direction_) {
        add(emission->passage.message, emission->passage.peer.value_or(Name{}));
      }
    }
    return reached;
  }

 private:
  bool meet(const Interceptor& interceptor) {
    const Passage& trigger = interceptor.trigger;
    std::set<Name>& peers = peers_[trigger.message];
    if (peers.empty()) return false;
    if (!interceptor.condition) {
      std::erase_if(peers, [&](const Name& peer) { return !trigger.peer || peer == trigger.peer; });
    }
    return true;
  }

  Direction direction_;
  std::map<Name, std::set<Name>> peers_;
};

/// A `kill` says that nothing reaches it, so it is never reported.
template <class Lines>
void follow(Traffic traffic, const Lines& lines, Diagnostics& diagnostics) {
  for (const Interceptor& line : lines) {
    if (traffic.pass(line) || line.kind == Interceptor::Kind::kill) continue;
    diagnostics.add(
        {"dead-reaction",
         fmt::format("this never runs, since no `{}` gets here", to_text(line.trigger)), line.place,
         line.trigger.direction == Direction::snd
             ? "a send goes down the lines: put this below what makes it, and above what takes it"
             : "a receipt goes up the lines: put this above what makes it, and below what takes it",
         Severity::warning});
  }
}

}  // namespace

void warn_of_dead_reactions(const Migration& migration, const Protocol& source,
                            const Protocol& target, Diagnostics& diagnostics) {
  for (const Chain& chain : migration.chains) {
    Traffic sends(Direction::snd);
    for (const Message& message : source.messages) {
      if (migration.role_in_target(message.sender) != chain.role) continue;
      sends.add(message.name, migration.role_in_target(message.receiver));
    }
    Traffic receipts(Direction::rcv);
    receipts.add({}, {});  // That is `init`.
    for (const Message& message : target.messages) {
      if (message.receiver == chain.role) receipts.add(message.name, message.sender);
    }
    follow(std::move(sends), chain.interceptors, diagnostics);
    follow(std::move(receipts), std::views::reverse(chain.interceptors), diagnostics);
  }
}

}  // namespace reparley
