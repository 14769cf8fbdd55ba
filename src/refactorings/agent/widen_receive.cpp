#include <fmt/core.h>

#include "protocols/notation.hpp"
#include "refactorings/agent/shelf.hpp"
#include "refactorings/agent/terms.hpp"
#include "refactorings/protocol/facts.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::widen_receive {
namespace {

Change check(const Arguments& arguments, const Draft& draft) {
  const Message& message = agents_message(draft, as_name(arguments[0]));
  const Formula guard = agents_guard(draft, message, arguments[1]);
  const std::vector<Formula> widened = undertaken(draft, Direction::rcv, message);
  const Formula& so_far = widened.empty() ? message.guard : widened.back();
  if (!implies(so_far, guard)) {
    refuse(fmt::format("`{}` takes `{}` when [{}], and [{}] leaves some of that out",
                       message.receiver.text, message.name.text, to_text(so_far), to_text(guard)),
           "join the two with `|`");
  }
  if (implies(guard, so_far)) {
    refuse(fmt::format("`{}` takes `{}` when [{}] already, so this widens nothing",
                       message.receiver.text, message.name.text, to_text(so_far)));
  }
  return undertake(draft, Direction::rcv, message, guard);
}

}  // namespace

Refactoring definition() {
  return {.name = "widen_receive",
          .summary = "Declares that an agent copes with a message in more cases than it must.",
          .parameters = {.usage = "message, guard", .fewest = 2},
          .description = R"(The receiver undertakes `takes message when [guard]`, and `verify` no
longer calls the message unexpected there. A later version can then let upgraded senders send it
sooner. The message and the guard are in the first version's names.

It refuses a guard that leaves out a case in which the agent takes the message now, and one that adds
none.)",
          .example = R"(protocol Sale {
  role Buyer, Seller;
  prop quoted;
  message
    Seller -> Buyer : quote means {quoted};
    Buyer -> Seller : [quoted] order;
}

migration ToEager from Sale to Eager {
  widen_receive(order, true);
  rename_message(order, {Buyer -> Seller : buy});
}
)",
          .agent_change = "The receiver must cope with the message whenever the new guard holds.",
          .check = check};
}

}  // namespace reparley::library::widen_receive
