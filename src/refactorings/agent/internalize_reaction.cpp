#include <fmt/core.h>

#include <algorithm>

#include "refactorings/agent/shelf.hpp"
#include "refactorings/agent/terms.hpp"
#include "refactorings/chain/lines.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::internalize_reaction {
namespace {

/// Empty unless the agent has left a reaction to this message to its chain.
Change take_back(const Draft& draft, const Name& role, const Name& message) {
  const auto answers = [message](const Interceptor& left) {
    return left.trigger.message == message;
  };
  for (std::size_t i = 0; i <= draft.earlier.size(); ++i) {
    const AgentTerms terms = terms_in(draft, i, role);
    if (std::ranges::none_of(terms.left_to_chain, answers)) continue;
    return [=](Editor& editor) { std::erase_if(editor.agent(i, role).left_to_chain, answers); };
  }
  return {};
}

bool is_plain_emission(const Operation& operation) {
  const auto* emission = std::get_if<Emission>(&operation);
  return emission != nullptr && emission->edits.empty() && !emission->each &&
         !emission->passage.is_init();
}

void require_at_agents_end(const LayeredChain& chain, std::size_t position) {
  const Line& line = chain.lines[position];
  if (line.layer > 0) {
    refuse("the reaction is not in the first layer, so upgraded agents rely on it too");
  }
  for (std::size_t i = 0; i < position; ++i) {
    const Interceptor& above = chain.lines[i].interceptor;
    if (above.by_agent || commute(above, line.interceptor)) continue;
    refuse(fmt::format("the interceptor for {} stands between the reaction and the agent",
                       quoted(route_of(above.trigger))),
           "internalize that one first");
  }
}

Change check(const Arguments& arguments, const Draft& draft) {
  const Name role = as_name(arguments[0]);
  const Name message = as_name(arguments[1]);
  LayeredChains chains(draft);
  if (Change change = take_back(draft, agents_role(chains, role), message)) return change;

  LayeredChain& chain = chains.of(role);
  const std::size_t position = topmost_reaction(chain, role, message);
  Interceptor& reaction = chain.lines[position].interceptor;
  if (reaction.by_agent) refuse("the agent has taken this reaction over already");
  if (reaction.condition || !std::ranges::all_of(reaction.operations, is_plain_emission)) {
    refuse("an agent can take over only a reaction with no `if`, and only plain `snd` and `rcv`");
  }
  require_at_agents_end(chain, position);

  reaction.by_agent = true;
  return chains.change();
}

}  // namespace

Refactoring definition() {
  return {.name = "internalize_reaction",
          .summary = "Moves a reaction from the top of a chain into its agent.",
          .parameters = {.usage = "Role, message", .fewest = 2},
          .description = R"(If the agent has left its answer to the message to its chain, it takes
that back. Otherwise it takes over the topmost reaction to the message, which is printed as
`agent on …`: the chain leaves it out, and the agent sends and receives what is below it.

It refuses a reaction that is not in the first layer, that has an `if`, edits or anything but `snd` and
`rcv`, or that depends on an interceptor above it.)",
          .example = R"(protocol ReqResp {
  role Requester, Service;
  message Requester -> Service : request;
}

migration ToOrder from ReqResp to Order {
  rename_message(request, order);
  internalize_reaction(Requester, request);
}
)",
          .agent_change = "The agent must now do what this reaction did.",
          .check = check};
}

}  // namespace reparley::library::internalize_reaction
