#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string>

#include "protocols/traversal.hpp"
#include "refactorings/preconditions.hpp"
#include "refactorings/protocol/leftovers.hpp"
#include "refactorings/protocol/receipt.hpp"
#include "refactorings/protocol/shelf.hpp"
#include "refactorings/reactions.hpp"
#include "refactorings/refusal.hpp"
#include "support/unicode.hpp"

namespace reparley::library::remove_message {
namespace {

constexpr std::string_view description =
    R"md(The inverse of `add_message`. The chain that started the relay now swallows its first message. If the
last one came back to that chain, the chain makes it up at once, so that nothing waits for it. Follow the
step with `remove_proposition` and `remove_commitment` for what only the relay meant, or `verify` reports
the change.

It refuses a message that reaches an agent, one whose receiver answers with a message that is not listed,
and messages that do not follow one another. It also refuses a relay on which a chain calls a procedure, or
stores what its other reactions read. The starter may do so with the last message, unless that was edited on
the way.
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

void require_self_contained(const Message& message, const Receipt& receipt,
                            const std::vector<Message>& relay) {
  if (receipt.reaches_agent) {
    refuse(fmt::format("`{}` reaches the agent of `{}`", message.name.text, message.receiver.text),
           "to keep it from that agent, use absorb_message");
  }
  for (const auto& [sent, effect] : receipt.sends) {
    if (find_named(relay, sent.text) != nullptr) continue;
    refuse(fmt::format("on `{}`, `{}` sends `{}`, which would be left behind", message.name.text,
                       message.receiver.text, sent.text),
           "list the whole relay");
  }
}

/// The names of variables and tables.
using Stores = std::set<std::string>;

Stores written_by(const Interceptor& reaction) {
  Stores stores;
  for (const Operation& operation : reaction.operations) {
    if (const auto* set = std::get_if<Assignment>(&operation)) stores.insert(set->variable.text);
    if (const auto* put = std::get_if<Put>(&operation)) stores.insert(put->table.text);
  }
  return stores;
}

/// Those that it reads, and leaves to others to write.
Stores needed_by(const Interceptor& reaction) {
  Stores stores;
  for_each_expression(reaction, [&](const Expression& expression) {
    const auto* path = std::get_if<Path>(&expression.form);
    if (path != nullptr && path->root == Path::Root::variable) stores.insert(path->name);
    const auto* call = std::get_if<Call>(&expression.form);
    if (call == nullptr || call->arguments.empty()) return;
    const auto* table = std::get_if<Literal>(&call->arguments[0].form);
    if (table == nullptr || lower_case(call->procedure.text) != "lookup") return;
    stores.insert(table->value.as_string().value_or(""));
  });
  for (const std::string& own : written_by(reaction)) stores.erase(own);
  return stores;
}

/// What the receiver's chain does on the message that matters beyond the relay. Empty if nothing.
std::string lasting_deed(const Receipt& receipt, const LayeredChain& chain) {
  if (const auto procedure = procedure_called_in(receipt)) {
    return fmt::format("calls `{}`", procedure->text);
  }
  Stores written;
  for (const Interceptor* reaction : receipt.reactions) written.merge(written_by(*reaction));
  for (const Line& line : chain.lines) {
    if (written.empty() || std::ranges::count(receipt.reactions, &line.interceptor) > 0) continue;
    for (const std::string& store : needed_by(line.interceptor)) {
      if (written.contains(store)) return fmt::format("stores `{}` for other messages", store);
    }
  }
  return "";
}

/// A last message that `returns` is made up, with the body that the first had.
void require_dispensable(const std::vector<Message>& relay, bool returns, const Draft& draft) {
  const LayeredChains chains(draft);
  bool edited = false;
  for (const Message& message : relay) {
    const Receipt receipt = receipt_of(message, chains);
    require_self_contained(message, receipt, relay);
    const bool made_up = returns && &message == &relay.back();
    const std::string deed = lasting_deed(receipt, chains.of(message.receiver));
    if (!deed.empty() && (edited || !made_up)) {
      refuse(fmt::format("on `{}`, `{}` {}, and would {}", message.name.text, message.receiver.text,
                         deed, made_up ? "do so with another body" : "no longer"),
             "end a call with delete_procedure first, or write this migration's chains by hand");
    }
    for (const auto& [sent, effect] : receipt.sends) edited = edited || !effect.empty();
  }
}

Change check(const Arguments& arguments, const Draft& draft) {
  const std::vector<Message> relay = messages_in(arguments.from(0), draft);
  require_relay(relay);
  const Message& first = relay.front();
  // The starter may be holding its conversations until the last message has come back.
  const bool returns = relay.back().receiver == first.sender;
  require_dispensable(relay, returns, draft);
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

Refactoring definition() {
  return {.name = "remove_message",
          .summary = "Removes a relay of messages that no agent sees.",
          .parameters = {.usage = "m1, m2, …", .fewest = 1, .most = Parameters::any_number},
          .description = description,
          .example = example,
          .check = check};
}

}  // namespace reparley::library::remove_message
