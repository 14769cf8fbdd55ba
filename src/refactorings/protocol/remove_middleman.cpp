#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "refactorings/preconditions.hpp"
#include "refactorings/protocol/leftovers.hpp"
#include "refactorings/protocol/receipt.hpp"
#include "refactorings/protocol/shelf.hpp"
#include "refactorings/reactions.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::remove_middleman {
namespace {

constexpr std::string_view description =
    R"md(The inverse of `add_middleman`. The sender's chain turns the first hop into the message, and the
receiver's turns that into the last hop. Where the hops return to one of the two on the way, its chain
makes up the hop that would have come back. A bare name inherits the first hop's guard and fields, and the
meanings of all hops. The middlemen stay in the protocol until `remove_role`.

What a middleman did on the way is no longer done, so the step refuses one that does more than pass a hop
on. `retire: true` allows it, where the middleman's agent gets the hop, or its chain sends something else,
calls a procedure, tests the hop, keeps it or stores anything.

**An edit is refused even then**, since another body would arrive. Data steps edit in the chains at both ends
of a hop, so put them after this step. It allows those that undo each other between two hops: the same
`rename_field`, `wrap_field`, `unwrap_field`, `scalar_to_list`, `tag_to_key` or one-to-one `map_values` on both.

It also refuses hops that do not follow one another or end where they began, a meaning that the message
lacks, and a field that the first hop cannot supply.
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

/// A run of hops from one of the two ends to the next, with only middlemen in between.
using Leg = Hops;

bool crosses(Leg leg) { return leg.front().sender != leg.back().receiver; }

/// One leg crosses from the sender to the receiver. Those before it return to the sender, and those
/// after it to the receiver.
std::vector<Leg> legs_of(Hops hops) {
  std::vector<Leg> legs;
  std::size_t start = 0;
  for (std::size_t i = 0; i < hops.size(); ++i) {
    const Name& reached = hops[i].receiver;
    if (reached != hops[start].sender && reached != hops.back().receiver) continue;
    legs.push_back(hops.subspan(start, i + 1 - start));
    start = i + 1;
  }
  return legs;
}

/// The chains at the two ends have converted for the hops, and go on doing so.
void require_unedited(const Message& hop, const Message& next, const Receipt& receipt) {
  const auto sent = receipt.sends.find(next.name);
  if (sent == receipt.sends.end() || sent->second.empty()) return;
  refuse(fmt::format("between `{}` and `{}`, the chain of `{}` {}, so without it another body "
                     "would arrive",
                     hop.name.text, next.name.text, hop.receiver.text, sent->second),
         "put this step before the one that edits, or write this migration's chains by hand");
}

/// What a reaction does besides sending, if anything.
std::string_view duty_of(const Interceptor& reaction) {
  for (const Operation& operation : reaction.operations) {
    if (std::holds_alternative<Keep>(operation) || std::holds_alternative<Take>(operation)) {
      return "keeps messages for a join";
    }
    if (std::holds_alternative<Assignment>(operation) || std::holds_alternative<Put>(operation)) {
      return "stores a value";
    }
    if (std::holds_alternative<Timing>(operation)) return "sets a timer";
    if (std::holds_alternative<Failure>(operation)) return "can fail with `error`";
  }
  return reaction.condition ? "tests a condition" : "";
}

/// Whatever a middleman does on a hop, but for passing it on, would end unnoticed.
void require_only_forwarding(const Message& hop, const Message& next, const Receipt& receipt) {
  const std::string retire = "if that is meant, add `retire: true`";
  const auto refuse_to_end = [&](std::string_view deed) {
    refuse(fmt::format("on `{}`, `{}` {}, and would no longer", hop.name.text, hop.receiver.text,
                       deed),
           retire);
  };
  if (receipt.reaches_agent) {
    refuse(fmt::format("`{}` has an agent, which would no longer get `{}`", hop.receiver.text,
                       hop.name.text),
           retire);
  }
  for (const auto& [sent, effect] : receipt.sends) {
    if (sent != next.name) refuse_to_end(fmt::format("also sends `{}`", sent.text));
  }
  if (const auto procedure = procedure_called_in(receipt)) {
    refuse_to_end(fmt::format("calls `{}`", procedure->text));
  }
  for (const Interceptor* reaction : receipt.reactions) {
    if (const std::string_view duty = duty_of(*reaction); !duty.empty()) refuse_to_end(duty);
  }
  if (receipt.sends.empty()) refuse_to_end(fmt::format("holds `{}` back", next.name.text));
}

void require_dispensable(Leg leg, bool retire, const LayeredChains& chains) {
  for (std::size_t i = 0; i + 1 < leg.size(); ++i) {
    const Receipt receipt = receipt_of(leg[i], chains);
    require_unedited(leg[i], leg[i + 1], receipt);
    if (!retire) require_only_forwarding(leg[i], leg[i + 1], receipt);
  }
}

Message direct_of(Hops hops, const Message& source, const Argument& argument, const Draft& draft) {
  if (auto declared = draft.new_message(argument)) return *declared;
  Message direct{as_name(argument), source.sender, hops.back().receiver, hops.front().guard,
                 source.fields};
  for (const Message& hop : hops) inherit_meanings(direct, hop, {&direct, 1});
  require_consistent(direct, draft);
  return direct;
}

/// What the chain at a leg's start does in place of sending its first hop.
Interceptor shortcut_of(Leg leg, const Message& direct, const LayeredChains& chains) {
  Interceptor shortcut = on(snd(leg.front()), {crosses(leg) ? snd(direct) : rcv(leg.back())});
  if (leg.size() > 1 && receipt_of(leg.front(), chains).reaches_agent) {
    shortcut.operations.emplace_back(Absorb{});
  }
  return shortcut;
}

Change check(const Arguments& arguments, const Draft& draft) {
  const std::vector<Message> hops = messages_in(arguments.all_but_last(), draft);
  require_relay(hops);
  const std::vector<Leg> legs = legs_of(hops);
  const auto crossing = std::ranges::find_if(legs, crosses);
  if (crossing == legs.end()) {
    refuse(fmt::format("the hops lead from `{}` back to itself", hops.front().sender.text));
  }
  const Message direct = direct_of(hops, crossing->front(), arguments.last(), draft);
  require_same_sender(direct, hops.front());
  require_same_receiver(direct, hops.back());
  for (const Message& hop : hops) require_meanings_covered(hop, {&direct, 1});
  require_fields_supplied({&direct, 1}, crossing->front());
  const LayeredChains chains(draft);
  std::vector<std::pair<Name, Interceptor>> reactions;
  for (const Leg leg : legs) {
    require_dispensable(leg, arguments.flag("retire"), chains);
    require_fields_supplied(leg.last(1), leg.front());
    reactions.emplace_back(leg.front().sender, shortcut_of(leg, direct, chains));
  }
  reactions.emplace_back(direct.receiver, on(rcv(direct), {rcv(crossing->back())}));

  return [=, &draft](Editor& editor) {
    replace_all(editor, hops, {direct});
    for (const auto& [role, reaction] : reactions) editor.push(role, reaction);
    drop_leftovers(editor, draft, hops);
  };
}

}  // namespace

Refactoring definition() {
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

}  // namespace reparley::library::remove_middleman
