#include <fmt/core.h>

#include <algorithm>

#include "refactorings/agent/shelf.hpp"
#include "refactorings/agent/terms.hpp"
#include "refactorings/chain/lines.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::push_kill {
namespace {

void require_sent_by_agent_alone(const Draft& draft, const LayeredChain& chain,
                                 const Message& message) {
  const Route sending{Direction::snd, message.name};
  for (const Interceptor& left : left_to_chain(draft, message.sender)) {
    if (std::ranges::count(emissions_of(left), sending) == 0) continue;
    refuse(fmt::format("the chain sends `{}` for the agent, in answer to `{}`", message.name.text,
                       left.trigger.message.text),
           "put internalize_reaction before this step");
  }
  for (const Line& line : chain.lines) {
    if (!line.interceptor.by_agent || !waits_for(line.interceptor, sending)) continue;
    refuse(fmt::format("the agent has taken over the reaction to `{}`, so the chain never sees it",
                       message.name.text));
  }
}

Change check(const Arguments& arguments, const Draft& draft) {
  const Message& message = agents_message(draft, as_name(arguments[0]));
  const Formula never{.kind = Formula::Kind::falsity};
  LayeredChains chains(draft);
  LayeredChain& chain = chains.all()[*chains.key_of(message.sender, 0)];
  if (chain.end_layer <= chains.last_layer()) {
    refuse(fmt::format("`{}`, which sent `{}`, has been removed", message.sender.text,
                       message.name.text));
  }
  if (std::ranges::count(undertaken(draft, Direction::snd, message), never) > 0) {
    refuse(fmt::format("`{}` has given up `{}` already", message.sender.text, message.name.text));
  }
  require_sent_by_agent_alone(draft, chain, message);

  chain.lines.insert(chain.lines.begin(), kill_of({Direction::snd, message.name}, 0));
  return [push = chains.change(),
          promise = undertake(draft, Direction::snd, message, never)](Editor& editor) {
    push(editor);
    promise(editor);
  };
}

}  // namespace

Refactoring definition() {
  return {.name = "push_kill",
          .summary = "Declares that an agent never sends a message again.",
          .parameters = {.usage = "message", .fewest = 1},
          .description = R"(The message goes by its name in the first version. A `kill snd` goes to
the very top of its sender's chain, where an agent that sends it all the same gets `kill-reached`.
The agent undertakes `sends message only [false]`, and `verify` takes it at its word.

It refuses a message that has been given up already, or whose sender has been removed; one that the
chain sends for the agent; and one whose reaction the agent has taken over.)",
          .example = R"(protocol Notify {
  role Office, Client;
  message
    Office -> Client : email;
    Office -> Client : fax;
}

migration ToQuiet from Notify to Quiet {
  push_kill(fax);
}
)",
          .agent_change = "The sender must never send the message again.",
          .check = check};
}

}  // namespace reparley::library::push_kill
