#include <fmt/core.h>

#include "protocols/notation.hpp"
#include "refactorings/agent/shelf.hpp"
#include "refactorings/agent/terms.hpp"
#include "refactorings/protocol/facts.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::narrow_send {
namespace {

Change check(const Arguments& arguments, const Draft& draft) {
  const Message& message = agents_message(draft, as_name(arguments[0]));
  const Formula guard = agents_guard(draft, message, arguments[1]);
  const Formula so_far = sending_guard(draft, message);
  if (implies(so_far, guard)) {
    refuse(fmt::format("[{}] holds whenever `{}` may be sent, so it narrows nothing",
                       to_text(guard), message.name.text));
  }
  if (is_unsatisfiable(Formula::conjunction_of({so_far, guard}))) {
    refuse(fmt::format("[{}] never holds when `{}` may be sent", to_text(guard), message.name.text),
           "to give the message up, use push_kill");
  }
  return undertake(draft, Direction::snd, message, guard);
}

}  // namespace

Refactoring definition() {
  return {.name = "narrow_send",
          .summary = "Declares that an agent sends a message in fewer cases than it may.",
          .parameters = {.usage = "message, guard", .fewest = 2},
          .description = R"(The sender undertakes `sends message only [guard]`, on top of the
message's own guard, and `verify` takes it at its word. A later version can then ask for more before
the message is sent. The message and the guard are in the first version's names.

It refuses a guard that narrows nothing, and one that leaves no case at all.)",
          .example = R"(protocol Sale {
  role Buyer, Seller;
  prop quoted;
  message
    Seller -> Buyer : quote means {quoted};
    Buyer -> Seller : order;
}

migration ToQuoted from Sale to Quoted {
  narrow_send(order, quoted);
  rename_message(order, {Buyer -> Seller : [quoted] accept});
}
)",
          .agent_change = "The sender must send the message only while the new guard holds too.",
          .check = check};
}

}  // namespace reparley::library::narrow_send
