#include <fmt/core.h>

#include "refactorings/preconditions.hpp"
#include "refactorings/protocol/leftovers.hpp"
#include "refactorings/protocol/receipt.hpp"
#include "refactorings/protocol/shelf.hpp"
#include "refactorings/reactions.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library {
namespace {

constexpr std::string_view description =
    R"md(The inverse of `add_message`. The chain that started the relay now swallows its first message. If the
last one came back to that chain, the chain makes it up at once, so that nothing waits for it. Follow the
step with `remove_proposition` and `remove_commitment` for what only the relay meant, or `verify` reports
the change.

It refuses a message that reaches an agent, one whose receiver answers with a message that is not listed,
and messages that do not follow one another.
)md";

constexpr std::string_view example = R"rp(protocol Sale {
  role Buyer, Seller;
  message Buyer -> Seller : order;
}

migration ToGreeted from Sale to Greeted {
  add_message({Buyer -> Seller : hello}, {Seller -> Buyer : welcome}, on: init);
}

migration ToCurt from Greeted to Curt {
  remove_message(hello, welcome);
}
)rp";

void require_self_contained(const std::vector<Message>& relay, const Draft& draft) {
  for (const Message& message : relay) {
    const Receipt receipt = receipt_of(message, draft);
    if (receipt.reaches_agent) {
      refuse(
          fmt::format("`{}` reaches the agent of `{}`", message.name.text, message.receiver.text),
          "to keep it from that agent, use absorb_message");
    }
    for (const Name& sent : receipt.sends) {
      if (find_named(relay, sent.text) != nullptr) continue;
      refuse(fmt::format("on `{}`, `{}` sends `{}`, which would be left behind", message.name.text,
                         message.receiver.text, sent.text),
             "list the whole relay");
    }
  }
}

Change check(const Arguments& arguments, const Draft& draft) {
  const std::vector<Message> relay = messages_in(arguments.from(0), draft);
  require_relay(relay);
  require_self_contained(relay, draft);
  const Message& first = relay.front();
  // The starter may be holding its conversations until the last message has come back.
  const bool returns = relay.back().receiver == first.sender;
  if (returns) require_fields_supplied({&relay.back(), 1}, first);
  Interceptor stop =
      on(snd(first), returns ? std::vector{rcv(relay.back())} : std::vector<Passage>());
  stop.operations.emplace_back(Absorb{});

  return [=, &draft](Editor& editor) {
    replace_all(editor, relay, {});
    editor.push(relay.front().sender, stop);
    drop_leftovers(editor, draft, relay);
  };
}

}  // namespace

Refactoring remove_message() {
  return {.name = "remove_message",
          .summary = "Removes a relay of messages that no agent sees.",
          .parameters = {.usage = "m1, m2, …", .fewest = 1, .most = Parameters::any_number},
          .description = description,
          .example = example,
          .check = check};
}

}  // namespace reparley::library
