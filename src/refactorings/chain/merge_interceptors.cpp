#include <fmt/core.h>

#include "refactorings/chain/shelf.hpp"
#include "refactorings/chain/shortening.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::merge_interceptors {
namespace {

Change check(const Arguments& arguments, const Draft& draft) {
  const Name role = as_name(arguments[0]);
  const Name message = as_name(arguments[1]);
  LayeredChains chains(draft);
  LayeredChain& chain = chains.of(role);
  const auto traffic = ChainTraffic::widest(chains, chain);
  std::vector<std::string> obstacles;
  for (std::size_t maker = 0; maker < chain.lines.size(); ++maker) {
    for (const Route& route : emissions_of(chain.lines[maker].interceptor)) {
      if (route.second != message) continue;
      Merger merger(chains, chain, maker, route);
      obstacles.push_back(merger.obstacle(traffic));
      if (!obstacles.back().empty()) continue;
      merger.merge();
      return chains.change();
    }
  }
  if (!obstacles.empty()) refuse(obstacles.front());
  refuse(fmt::format("no reaction in the chain of `{}` makes `{}`", role.text, message.text), "",
         message.place);
}

}  // namespace

Refactoring definition() {
  return {.name = "merge_interceptors",
          .summary = "Makes one reaction of two that hand a message from one to the other.",
          .parameters = {.usage = "Role, message", .fewest = 2},
          .description = R"(The reaction that makes the message does what the one that takes it did,
and the second goes. If both edit the message, the edits follow one another. If several pairs fit,
the topmost that can be merged is meant.

It refuses:

- a message that no reaction makes, or none takes;
- two in different layers, since meanings apply and upgraded agents enter between them;
- a second reaction that has an `if`, or that something else feeds too;
- a reaction that the agent has taken over, or that has `keep` or `take`;
- a loop in the first, or edits there if the second does more than send one message on;
- a pair whose messages would then meet other interceptors.)",
          .example = R"(protocol ReqResp {
  role Requester, Service;
  message Requester -> Service : request;
}

migration ToOrder from ReqResp to Order {
  rename_message(request, ask);
  rename_message(ask, order);
  merge_interceptors(Requester, ask);
}
)",
          .check = check};
}

}  // namespace reparley::library::merge_interceptors
