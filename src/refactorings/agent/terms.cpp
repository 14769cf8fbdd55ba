#include "refactorings/agent/terms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "protocols/protocol_check.hpp"
#include "refactorings/protocol/facts.hpp"
#include "refactorings/refusal.hpp"
#include "support/spelling.hpp"

namespace reparley {
namespace {

const Name& end_of(const Message& message, Direction direction) {
  return direction == Direction::snd ? message.sender : message.receiver;
}

}  // namespace

const Message& agents_message(const Draft& draft, const Name& name) {
  const Protocol& first = draft.first_version();
  if (const Message* found = find_named(first.messages, name.text)) return *found;
  const bool is_later = find_named(draft.protocol.messages, name.text) != nullptr;
  refuse(fmt::format("agents speak `{}`, which has no message `{}`", first.name.text, name.text),
         is_later ? "use the name that the agent knows it by"
                  : suggest(name.text, names_in(first.messages)),
         name.place);
}

Name agents_role(LayeredChains& chains, const Name& role) {
  if (auto first = chains.name_of(chains.of(role).role, 0)) return std::move(*first);
  refuse(
      fmt::format("`{}` has no agent, since `{}` lacks it", role.text, chains.version(0).name.text),
      "", role.place);
}

Formula agents_guard(const Draft& draft, Message message, const Argument& guard) {
  message.guard = as_formula(guard);
  Diagnostics diagnostics;
  check_message(message, draft.first_version(), diagnostics);
  for (const Diagnostic& fault : diagnostics.all()) {
    if (fault.severity != Severity::warning) refuse(fault.message, fault.fix, fault.place);
  }
  return std::move(message.guard);
}

AgentTerms terms_in(const Draft& draft, std::size_t index, const Name& role) {
  const auto& agents = index < draft.earlier.size() ? draft.earlier[index].agents : draft.agents;
  const auto terms = std::ranges::find(agents, role, &AgentTerms::role);
  return terms != agents.end() ? *terms : AgentTerms{role};
}

std::vector<Formula> undertaken(const Draft& draft, Direction direction, const Message& message) {
  std::vector<Formula> guards;
  for (std::size_t i = 0; i <= draft.earlier.size(); ++i) {
    for (const Undertaking& each : terms_in(draft, i, end_of(message, direction)).undertakings) {
      if (each.direction == direction && each.message == message.name) guards.push_back(each.guard);
    }
  }
  return guards;
}

Formula sending_guard(const Draft& draft, const Message& message) {
  std::vector<Formula> guards = undertaken(draft, Direction::snd, message);
  guards.push_back(message.guard);
  return Formula::conjunction_of(std::move(guards));
}

std::vector<Interceptor> left_to_chain(const Draft& draft, const Name& role) {
  std::vector<Interceptor> reactions;
  for (std::size_t i = 0; i <= draft.earlier.size(); ++i) {
    const AgentTerms terms = terms_in(draft, i, role);
    std::ranges::copy(terms.left_to_chain, std::back_inserter(reactions));
  }
  return reactions;
}

bool is_unsatisfiable(const Formula& formula) {
  return library::implies(formula, {.kind = Formula::Kind::falsity});
}

Change undertake(const Draft& draft, Direction direction, const Message& message, Formula guard) {
  return [index = draft.earlier.size(), role = end_of(message, direction),
          undertaking = Undertaking{direction, message.name, std::move(guard)}](Editor& editor) {
    editor.agent(index, role).undertakings.push_back(undertaking);
  };
}

}  // namespace reparley
