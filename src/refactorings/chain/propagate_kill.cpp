#include <fmt/core.h>

#include <utility>
#include <vector>

#include "refactorings/chain/kills.hpp"
#include "refactorings/chain/shelf.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::propagate_kill {
namespace {

using Kills = std::vector<std::pair<LayeredChain*, Route>>;

Kills kills_of(LayeredChains& chains, const Name& message) {
  Kills kills;
  for (const Name& role : chains.wire().roles) {
    LayeredChain& chain = chains.of(role);
    for (const Route& route : kills_about(chains, chain, message)) {
      kills.emplace_back(&chain, route);
    }
  }
  return kills;
}

/// Takes each kill through its chain and over the wire. Gives the kills that the receivers get.
Kills advance(LayeredChains& chains, const Kills& kills) {
  Kills crossed;
  for (const auto& [chain, route] : kills) {
    for (const Name& name : carry_kill(chains, *chain, route).at_wire) {
      const Message& message = *find_named(chains.wire().messages, name.text);
      crossed.emplace_back(&carry_kill_over_wire(chains, message), Route{Direction::rcv, name});
    }
  }
  return crossed;
}

Change check(const Arguments& arguments, const Draft& draft) {
  const Name message = as_name(arguments[0]);
  LayeredChains chains(draft);
  Kills kills = kills_of(chains, message);
  if (kills.empty()) {
    refuse(fmt::format("no chain has a kill of `{}`", message.text),
           "put push_kill before this step", message.place);
  }
  while (!kills.empty()) kills = advance(chains, kills);
  return chains.change();
}

}  // namespace

Refactoring definition() {
  return {.name = "propagate_kill",
          .summary = "Takes a kill as far as it goes, through every chain and over the wire.",
          .parameters = {.usage = "message", .fewest = 1},
          .description = R"(It repeats `move_kill` and `protocol_kill`, and so follows the message
through renames and middlemen. Each wire message that only it led to leaves the protocol. It stops at
a message that something else makes too, and in a receiver's chain, where `pop_kill` is
for that agent's designer to decide.

An agent of a later version must give the message up as well; `verify --speaks` finds one that may
not have.

It refuses a message that no chain has a kill of.)",
          .example = R"(protocol Notify {
  role Office, Client;
  message
    Office -> Client : email;
    Office -> Client : fax;
}

migration ToRelayed from Notify to Relayed {
  add_role(Gateway);
  add_middleman(fax, dial, print);
}

migration ToEmailOnly from Relayed to EmailOnly {
  push_kill(fax);
  propagate_kill(fax);
}
)",
          .check = check};
}

}  // namespace reparley::library::propagate_kill
