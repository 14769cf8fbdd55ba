#include "verification/warnings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "protocols/notation.hpp"
#include "support/spelling.hpp"
#include "verification/lossy.hpp"

namespace reparley {
namespace {

using Settable = std::set<FactId>;
using Messages = std::set<const MessageRule*>;

/// Whether the condition can have `value`, if only the facts in `settable` can ever hold.
bool can_be(bool value, const Condition& condition, const Settable& settable) {
  const auto operand_can = [&](const Condition& each) { return can_be(value, each, settable); };
  switch (condition.kind) {
    case Formula::Kind::truth: return value;
    case Formula::Kind::falsity: return !value;
    case Formula::Kind::atom: return !value || settable.contains(condition.fact);
    case Formula::Kind::negation: return can_be(!value, condition.operands.front(), settable);
    default:
      return (condition.kind == Formula::Kind::conjunction) == value
                 ? std::ranges::all_of(condition.operands, operand_can)
                 : std::ranges::any_of(condition.operands, operand_can);
  }
}

Messages messages_within_reach(const Version& version) {
  Messages reached;
  Settable settable;
  for (bool grew = true; std::exchange(grew, false);) {
    for (const MessageRule& message : version.messages) {
      if (reached.contains(&message) || !can_be(true, message.guard, settable)) continue;
      grew = reached.insert(&message).second;
      for (const Effect& effect : message.effects) {
        if (effect.value) settable.insert(effect.fact);
      }
    }
  }
  return reached;
}

/// Other roles' messages that can make this one's guard false.
std::vector<std::string> rivals_of(const MessageRule& message, const Version& version) {
  std::set<std::pair<FactId, bool>> harmful;
  message.guard.for_each_atom([&](FactId fact, bool negated) { harmful.emplace(fact, negated); });
  std::vector<std::string> rivals;
  for (const MessageRule& other : version.messages) {
    const auto harms = [&](const Effect& effect) {
      return harmful.contains({effect.fact, effect.value});
    };
    if (other.sender != message.sender && std::ranges::any_of(other.effects, harms))
      rivals.push_back(other.name());
  }
  return rivals;
}

/// Whether it is silent by design: its agent has undertaken not to send it, or it belongs to a
/// version between the agent's and the wire that a kill has emptied.
bool is_given_up(const MessageRule& message, const Program& program) {
  const auto gives_up = [&](const MessageRule& old) {
    return old.sender == message.sender && old.receiver == message.receiver &&
           std::ranges::count(old.restraint.operands, Formula::Kind::falsity, &Condition::kind) > 0;
  };
  if (message.version == 0) return gives_up(message);
  return message.version < program.last_version() &&
         std::ranges::any_of(program.version(0).messages, gives_up);
}

class Warner {
 public:
  /// A message that later versions carry over is warned of once.
  void warn(const MessageRule& about, std::string code, std::string message, std::string fix) {
    if (!said_.emplace(code, message).second) return;
    warnings_.push_back({std::move(code), std::move(message), about.declared->name.place,
                         std::move(fix), Severity::warning});
  }

  void check_creations(const Message& message, const MessageRule& rule, const Protocol& protocol) {
    for (const auto& [action, subject] : message.meanings) {
      if (action != Action::create) continue;
      const std::vector<Name>& debtors = find_named(protocol.commitments, subject.text)->debtors;
      if (find_named(debtors, message.sender.text) != nullptr) continue;
      warn(rule, "created-by-other",
           fmt::format("with `{}`, `{}` creates `{}`, which binds {}", message.name.text,
                       message.sender.text, subject.text, enumerate(names_in(debtors), "and")),
           "only a debtor can take on a commitment; have a message of its own create it");
    }
  }

  void warn_of_race(const MessageRule& message, const Version& version) {
    const std::vector<std::string> rivals = rivals_of(message, version);
    warn(
        message, "race",
        fmt::format("`{}` can be sent when [{}] is already false, since its sender has not heard{}",
                    message.name(), to_text(message.declared->guard),
                    rivals.empty() ? "" : " of " + enumerate(rivals, "or")),
        "make sure that the agents cope with messages that cross, or let one role decide");
  }

  std::vector<Diagnostic> take() { return std::move(warnings_); }

 private:
  std::set<std::pair<std::string, std::string>> said_;
  std::vector<Diagnostic> warnings_;
};

}  // namespace

std::vector<Diagnostic> warnings_for(const Program& program, const Cast& cast,
                                     const explorer::Discoveries& found, bool complete) {
  Warner warner;
  for (const Version& version : program.versions()) {
    const Messages within_reach = messages_within_reach(version);
    for (const MessageRule& message : version.messages) {
      if (cast[message.sender] > message.version) continue;
      warner.check_creations(*message.declared, message, *version.declared);
      if (found.races.contains(&message)) warner.warn_of_race(message, version);
      if (!within_reach.contains(&message)) {
        warner.warn(message, "dead-message",
                    fmt::format("`{}` can never be sent: nothing can make [{}] true",
                                message.name(), to_text(message.declared->guard)),
                    "have some message mean what the guard needs");
      } else if (complete && !found.sent.contains(&message) && !is_given_up(message, program)) {
        warner.warn(message, "dead-message", fmt::format("no run sends `{}`", message.name()),
                    "see that its sender can learn what its guard needs, and has an agent or a "
                    "chain that sends it");
      }
    }
  }
  std::vector<Diagnostic> warnings = warner.take();
  std::ranges::move(lossy_warnings(program.lineage()), std::back_inserter(warnings));
  return warnings;
}

}  // namespace reparley
