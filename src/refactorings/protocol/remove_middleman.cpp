#include <fmt/core.h>

#include "refactorings/preconditions.hpp"
#include "refactorings/protocol/receipt.hpp"
#include "refactorings/protocol/shelf.hpp"
#include "refactorings/reactions.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library {
namespace {

constexpr std::string_view description =
    R"md(The inverse of `add_middleman`. The sender's chain turns the first hop into the message, and the
receiver's turns that into the last hop. A bare name inherits the first hop's guard and fields, and the
meanings of all hops. The middlemen stay in the protocol until `remove_role`, but what their chains did
on the way, such as calling a procedure, is no longer done.

It refuses a middleman whose agent gets a hop, or whose chain sends something else on one, unless given
`retire: true`. It also refuses hops that do not follow one another, a meaning that the message lacks,
and a field that the first hop cannot supply.
)md";

constexpr std::string_view example = R"rp(protocol Brokered {
  role Buyer, Broker, Seller;
  prop asked, ordered;
  message
    Buyer -> Broker : [!asked] ask(item: string) means {asked};
    Broker -> Seller : [asked & !ordered] place(item: string) means {ordered};
}

migration ToDirect from Brokered to Direct {
  remove_middleman(ask, place, order, retire: true);
  remove_role(Broker);
}
)rp";

using Hops = std::span<const Message>;

/// Whatever a middleman does on a hop, but for passing it on, would end unnoticed.
void require_only_forwarding(Hops hops, const Draft& draft) {
  for (std::size_t i = 0; i + 1 < hops.size(); ++i) {
    const Message& hop = hops[i];
    const Receipt receipt = receipt_of(hop, draft);
    if (receipt.reaches_agent) {
      refuse(fmt::format("`{}` has an agent, which would no longer get `{}`", hop.receiver.text,
                         hop.name.text),
             "if that is meant, add `retire: true`");
    }
    for (const Name& sent : receipt.sends) {
      if (sent == hops[i + 1].name) continue;
      refuse(fmt::format("on `{}`, `{}` also sends `{}`, and would no longer", hop.name.text,
                         hop.receiver.text, sent.text),
             "if that is meant, add `retire: true`");
    }
  }
}

Message shortcut_of(Hops hops, const Argument& argument, const Draft& draft) {
  if (auto declared = draft.new_message(argument)) return *declared;
  const Message& first = hops.front();
  Message direct{as_name(argument), first.sender, hops.back().receiver, first.guard, first.fields};
  for (const Message& hop : hops) inherit_meanings(direct, hop, {&direct, 1});
  require_consistent(direct, draft);
  return direct;
}

Change check(const Arguments& arguments, const Draft& draft) {
  const std::vector<Message> hops = messages_in(arguments.all_but_last(), draft);
  require_relay(hops);
  if (!arguments.flag("retire")) require_only_forwarding(hops, draft);
  const Message direct = shortcut_of(hops, arguments.last(), draft);
  require_same_sender(direct, hops.front());
  require_same_receiver(direct, hops.back());
  for (const Message& hop : hops) require_meanings_covered(hop, {&direct, 1});
  require_fields_supplied(std::vector{direct, hops.back()}, hops.front());
  Interceptor shortcut = on(snd(hops.front()), {snd(direct)});
  if (receipt_of(hops.front(), draft).reaches_agent) shortcut.operations.emplace_back(Absorb{});

  return [=](Editor& editor) {
    replace_all(editor, hops, {direct});
    editor.push(direct.sender, shortcut);
    editor.push(direct.receiver, on(rcv(direct), {rcv(hops.back())}));
  };
}

}  // namespace

Refactoring remove_middleman() {
  return {.name = "remove_middleman",
          .summary = "Sends a message straight to the role that its hops led to.",
          .parameters = {.usage = "hop1, hop2, …, message",
                         .fewest = 3,
                         .most = Parameters::any_number,
                         .options = {"retire"}},
          .description = description,
          .example = example,
          .check = check};
}

}  // namespace reparley::library
