#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "protocols/traversal.hpp"
#include "refactorings/chain/lines.hpp"
#include "refactorings/chain/shelf.hpp"
#include "refactorings/refusal.hpp"
#include "support/spelling.hpp"

namespace reparley::library::split_interceptor {
namespace {

void require_unused(const Name& link, const LayeredChains& chains, const LayeredChain& chain) {
  bool used = false;
  for (std::size_t i = 0; i <= chains.last_layer() + 1; ++i) {
    used = used || find_named(chains.version(i).messages, link.text) != nullptr;
  }
  for (const Line& line : chain.lines) {
    for_each_passage(line.interceptor, [&](const Passage& each) { used |= each.message == link; });
  }
  if (!used) return;
  refuse(fmt::format("there is already a message `{}`", link.text), "choose another name",
         link.place);
}

std::ptrdiff_t operations_kept(const Argument* option) {
  if (option == nullptr) return 0;
  const Expression expression = as_expression(*option);
  const auto* literal = std::get_if<Literal>(&expression.form);
  const std::string_view text = literal != nullptr ? literal->value.text() : "";
  std::ptrdiff_t count = -1;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), count).ptr;
  if (count < 0 || end != text.data() + text.size()) {
    malformed("expected a count of operations here", expression.place);
  }
  return count;
}

Change check(const Arguments& arguments, const Draft& draft) {
  const Name role = as_name(arguments[0]);
  const Name link = as_name(arguments[2]);
  const std::ptrdiff_t kept = operations_kept(arguments.option("after"));
  LayeredChains chains(draft);
  LayeredChain& chain = chains.of(role);
  const auto first =
      chain.lines.begin() + std::ptrdiff_t(topmost_reaction(chain, role, as_name(arguments[1])));
  std::vector<Operation>& operations = first->interceptor.operations;
  require_unused(link, chains, chain);
  if (first->interceptor.by_agent) refuse("the agent has taken this reaction over");
  if (joins(first->interceptor)) refuse("the reaction keeps or takes a message");
  if (kept >= std::ssize(operations)) {
    refuse(fmt::format("the reaction has {}, which leaves none for the second",
                       counted(operations.size(), "operation")));
  }

  const Passage handover{first->interceptor.trigger.direction, link};
  const Interceptor second{.trigger = handover,
                           .operations = {operations.begin() + kept, operations.end()}};
  operations.erase(operations.begin() + kept, operations.end());
  operations.emplace_back(Emission{handover});
  first->is_new = true;
  chain.lines.insert(handover.direction == Direction::snd ? first + 1 : first,
                     {second, first->layer, true});
  return chains.change();
}

}  // namespace

Refactoring definition() {
  return {.name = "split_interceptor",
          .summary = "Makes two reactions of one, with a message between them that no one sees.",
          .parameters = {.usage = "Role, message, link, after: count",
                         .fewest = 3,
                         .options = {"after"}},
          .description = R"(It splits the topmost reaction to the message. The first half keeps the
`if` and the first `after:` operations, none by default, and then passes the message on as `link`. The
second half takes `link` and does the rest. `merge_interceptors(Role, link)` undoes it.

It refuses a `link` that is in use, a split that leaves the second half nothing, and a reaction that
the agent has taken over or that has `keep` or `take`.)",
          .example = R"(protocol Sale {
  role Buyer, Seller, Auditor;
  message Buyer -> Seller : order;
}

migration ToAudited from Sale to Audited {
  add_message({Buyer -> Auditor : copy}, on: order);
  split_interceptor(Buyer, order, ordered, after: 1);
}
)",
          .check = check};
}

}  // namespace reparley::library::split_interceptor
