#include <fmt/core.h>

#include "refactorings/chain/shelf.hpp"
#include "refactorings/chain/shortening.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::drop_dead_interceptors {
namespace {

Change check(const Arguments& arguments, const Draft& draft) {
  const Name role = as_name(arguments[0]);
  LayeredChains chains(draft);
  if (!drop_dead_lines(chains, chains.of(role))) {
    refuse(fmt::format("every interceptor in the chain of `{}` is still needed", role.text));
  }
  return chains.change();
}

}  // namespace

Refactoring definition() {
  return {.name = "drop_dead_interceptors",
          .summary = "Drops the interceptors of a chain that never run, or that change nothing.",
          .parameters = {.usage = "Role", .fewest = 1},
          .description = R"(An interceptor is dead if no message can reach it, whichever version the
agent speaks and whichever a conversation began on, or if it only passes its message on. One stays if
it alone sets a variable, slot, timer or table that another uses.

It refuses a chain that has none to drop.)",
          .example = R"(protocol Notify {
  role Office, Client;
  message
    Office -> Client : email;
    Office -> Client : fax;
}

migration ToQuiet from Notify to Quiet {
  rename_message(fax, telefax);
  push_kill(fax);
  drop_dead_interceptors(Office);
}
)",
          .check = check};
}

}  // namespace reparley::library::drop_dead_interceptors
