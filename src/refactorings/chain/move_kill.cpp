#include <fmt/core.h>

#include "refactorings/chain/kills.hpp"
#include "refactorings/chain/shelf.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::move_kill {
namespace {

Change check(const Arguments& arguments, const Draft& draft) {
  const Name role = as_name(arguments[0]);
  const Name message = as_name(arguments[1]);
  LayeredChains chains(draft);
  LayeredChain& chain = chains.of(role);
  const std::set<Route> routes = kills_about(chains, chain, message);
  if (routes.empty()) {
    refuse(fmt::format("the chain of `{}` has no kill of `{}`", role.text, message.text),
           "push_kill gives the sender one, and protocol_kill the receiver", message.place);
  }
  bool moved = false;
  for (const Route& route : routes) {
    moved |= carry_kill(chains, chain, route).moved;
  }
  if (!moved) {
    refuse(
        fmt::format("the kill of `{}` can go no further: whatever it would kill next is still "
                    "made by something else, or is still needed",
                    message.text));
  }
  return chains.change();
}

}  // namespace

Refactoring definition() {
  return {.name = "move_kill",
          .summary = "Moves a kill to the end of one role's chain, and drops what it makes idle.",
          .parameters = {.usage = "Role, message", .fewest = 2},
          .description = R"(A `kill snd` goes down through the layers of all migrations. Past a
reaction to its message, it becomes a kill of what that reaction makes, unless something else makes
that too. At the bottom it also stops an upgraded agent of the role. The message may be given by any
name that the kill has had in this migration.

A `kill rcv` goes up in the same way, but stays at the top of its own layer, since conversations that
are open on an earlier version still bring the message. What the layers above would have sent in
answer is killed all the same, and `pop_kill` follows the names from there.

A reaction goes only if nothing can reach it any more. A kill that can still be reached stays where it
is too, so an agent that breaks its word gets `kill-reached`.

It refuses a chain with no such kill, and a kill that can go no further.)",
          .example = R"(protocol Notify {
  role Office, Client;
  message
    Office -> Client : email;
    Office -> Client : fax;
}

migration ToQuiet from Notify to Quiet {
  rename_message(fax, telefax);
  push_kill(fax);
  move_kill(Office, fax);
}
)",
          .check = check};
}

}  // namespace reparley::library::move_kill
