#include <fmt/core.h>

#include <vector>

#include "refactorings/chain/kills.hpp"
#include "refactorings/protocol/shelf.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::protocol_kill {
namespace {

/// The message, or else those that its kill has become on the way to the wire.
std::vector<Message> messages_meant(const Name& name, const LayeredChains& chains,
                                    const Draft& draft) {
  std::vector<Message> messages;
  for (const Name& each : chains.kill_names(name)) {
    const Message* message = find_named(draft.protocol.messages, each.text);
    if (message != nullptr) messages.push_back(*message);
  }
  return messages.empty() ? std::vector{draft.message(name)} : messages;
}

Change check(const Arguments& arguments, const Draft& draft) {
  LayeredChains chains(draft);
  const std::vector<Message> messages = messages_meant(as_name(arguments[0]), chains, draft);
  for (const Message& message : messages) {
    if (!kill_at_bottom(chains.of(message.sender), message.name)) {
      refuse(fmt::format("no kill of `{}` stands at the bottom of the chain of `{}`",
                         message.name.text, message.sender.text),
             "put push_kill and move_kill before this step");
    }
    carry_kill_over_wire(chains, message);
  }
  for (const Message& message : messages) {
    // No version will have a message that this migration made, so no chain may go on naming it.
    if (find_named(draft.source.messages, message.name.text) != nullptr) continue;
    carry_kill(chains, chains.of(message.receiver), {Direction::rcv, message.name});
  }
  return chains.change();
}

}  // namespace

Refactoring definition() {
  return {.name = "protocol_kill",
          .summary = "Removes a message that its sender has killed, and passes the kill on.",
          .parameters = {.usage = "message", .fewest = 1},
          .description = R"(The kill goes from the bottom of the sender's chain to the bottom of the
receiver's, and the message leaves the protocol. It may be given by any name that its kill has had
in this migration. If this same migration made the message, the kill goes on up the receiver's chain at once.

It refuses a message whose kill does not stand at the bottom of its sender's chain.)",
          .example = R"(protocol Notify {
  role Office, Client;
  message
    Office -> Client : email;
    Office -> Client : fax;
}

migration ToEmailOnly from Notify to EmailOnly {
  push_kill(fax);
  protocol_kill(fax);
}
)",
          .check = check};
}

}  // namespace reparley::library::protocol_kill
