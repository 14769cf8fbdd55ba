#include <fmt/core.h>

#include <algorithm>

#include "refactorings/chain/lines.hpp"
#include "refactorings/chain/shelf.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::swap_interceptors {
namespace {

Change check(const Arguments& arguments, const Draft& draft) {
  const Name role = as_name(arguments[0]);
  const Name one = as_name(arguments[1]);
  const Name other = as_name(arguments[2]);
  LayeredChains chains(draft);
  std::vector<Line>& lines = chains.of(role).lines;
  const auto upper = std::ranges::adjacent_find(lines, [&](const Line& above, const Line& below) {
    return std::minmax(above.interceptor.trigger.message, below.interceptor.trigger.message) ==
           std::minmax(one, other);
  });
  if (upper == lines.end()) {
    refuse(fmt::format("the chain of `{}` has no interceptor for `{}` next to one for `{}`",
                       role.text, one.text, other.text));
  }
  const auto lower = upper + 1;
  if (upper->layer != lower->layer) {
    refuse(fmt::format("`{}` lies between the two, and an agent of that version has only the lower",
                       chains.version(lower->layer).name.text));
  }
  if (!commute(upper->interceptor, lower->interceptor)) {
    refuse("their order matters: both take the same message, or one makes what the other takes");
  }
  std::iter_swap(upper, lower);
  return chains.change();
}

}  // namespace

Refactoring definition() {
  return {.name = "swap_interceptors",
          .summary = "Swaps two neighbours in a chain whose order makes no difference.",
          .parameters = {.usage = "Role, message, message", .fewest = 3},
          .description = R"(Each interceptor is named by the message that it waits for. If several
pairs fit, the topmost is meant. They may stand in an earlier migration's layer.

It refuses two that are not neighbours, that stand in different layers, that take the same message,
or of which one makes what the other takes.)",
          .example = R"(protocol ReqResp {
  role Requester, Service;
  message
    Requester -> Service : request;
    Service -> Requester : respond;
}

migration ToOrder from ReqResp to Order {
  rename_message(request, order);
  rename_message(respond, confirm);
  swap_interceptors(Requester, request, confirm);
}
)",
          .check = check};
}

}  // namespace reparley::library::swap_interceptors
