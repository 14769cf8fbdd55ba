#include "refactorings/protocol/facts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocols/notation.hpp"
#include "refactorings/refusal.hpp"
#include "support/spelling.hpp"

namespace reparley::library {
namespace {

template <class Item>
const Item& named(const Name& name, const std::vector<Item>& items, std::string_view kind) {
  if (const Item* found = find_named(items, name.text)) return *found;
  refuse(fmt::format("there is no {} `{}` at this step", kind, name.text),
         suggest(name.text, names_in(items)), name.place);
}

template <class Item>
void require_new(const Name& name, std::vector<Item> Protocol::* kind, const Draft& draft) {
  const bool is_proposition = find_named(draft.protocol.propositions, name.text) != nullptr;
  if (!is_proposition && find_named(draft.protocol.commitments, name.text) == nullptr) return;
  const bool old_one_left = find_named(draft.source.*kind, name.text) == nullptr ||
                            std::ranges::count(draft.mappings, name, &Mapping::from) > 0;
  if (draft.target != nullptr && find_named(draft.target->*kind, name.text) != nullptr &&
      find_named(draft.protocol.*kind, name.text) != nullptr && old_one_left) {
    return;
  }
  refuse(fmt::format("there is already a {} `{}`", is_proposition ? "proposition" : "commitment",
                     name.text),
         "choose another name", name.place);
}

bool mentions(const Formula& formula, const Name& fact) {
  return std::ranges::count(atoms_of(formula), fact, &Meaning::subject) > 0;
}

bool means(const Message& message, const Name& fact) {
  const auto is_about_it = [&](const auto& each) { return each.meaning.subject == fact; };
  return std::ranges::count(message.meanings, fact, &Meaning::subject) > 0 ||
         std::ranges::any_of(message.conditional_meanings, is_about_it);
}

}  // namespace

const Name& proposition_named(const Name& name, const Draft& draft) {
  return named(name, draft.protocol.propositions, "proposition");
}

const Commitment& commitment_named(const Name& name, const Draft& draft) {
  return named(name, draft.protocol.commitments, "commitment");
}

void require_new_proposition(const Name& name, const Draft& draft) {
  require_new(name, &Protocol::propositions, draft);
}

void require_new_commitment(const Name& name, const Draft& draft) {
  require_new(name, &Protocol::commitments, draft);
}

void require_unmeant(const Name& fact, const Draft& draft) {
  for (const Message& message : draft.protocol.messages) {
    if (!means(message, fact)) continue;
    refuse(fmt::format("`{}` already acts on `{}`", message.name.text, fact.text),
           "put this step before the one that brings that message in, or use `map`", fact.place);
  }
}

void require_unneeded(const Name& fact, const Draft& draft) {
  for (const Message& message : draft.protocol.messages) {
    if (!mentions(message.guard, fact)) continue;
    refuse(fmt::format("the guard of `{}` still names `{}`", message.name.text, fact.text),
           "put weaken_guard before this step");
  }
  for (const Commitment& each : draft.protocol.commitments) {
    if (each.name == fact) continue;
    if (!mentions(each.antecedent, fact) && !mentions(each.consequent, fact)) continue;
    refuse(fmt::format("the commitment `{}` still names `{}`", each.name.text, fact.text));
  }
  for (const auto& [from, to] : draft.mappings) {
    if (std::ranges::count(to, fact) == 0) continue;
    refuse(fmt::format("`{}` is how the old `{}` reads now", fact.text, from.text),
           fmt::format("remove `{}`, and neither map nor rename it", from.text));
  }
}

void require_no_commitment_acts(std::span<const Message> messages) {
  for (const Message& message : messages) {
    std::vector<Meaning> meanings = message.meanings;
    for (const auto& each : message.conditional_meanings) meanings.push_back(each.meaning);
    const auto act = std::ranges::find_if(meanings, acts_on_commitment, &Meaning::action);
    if (act == meanings.end()) continue;
    refuse(fmt::format("`{}` means `{}`, of which the other party would never hear",
                       message.name.text, to_text(*act)),
           "if the commitment is to go, put remove_commitment before this step");
  }
}

std::vector<Message> with_meanings(const Name& fact, std::span<const Deed> deeds,
                                   const Arguments& arguments, const Draft& draft) {
  std::vector<Message> changed;
  for (const auto& [option, action] : deeds) {
    const Argument* given = arguments.option(option);
    if (given == nullptr) continue;
    for (const Name& name : as_names(*given)) {
      const Message& message = draft.message(name);
      if (means(message, fact) || find_named(changed, name.text) != nullptr) {
        refuse(fmt::format("`{}` already acts on `{}`", name.text, fact.text), "", name.place);
      }
      changed.emplace_back(message).meanings.push_back({action, fact});
    }
  }
  return changed;
}

void forget(const Name& fact, Protocol& protocol) {
  std::erase(protocol.propositions, fact);
  std::erase_if(protocol.commitments, [&](const Commitment& each) { return each.name == fact; });
  for (Message& message : protocol.messages) {
    std::erase_if(message.meanings, [&](const Meaning& each) { return each.subject == fact; });
    std::erase_if(message.conditional_meanings,
                  [&](const ConditionalMeaning& each) { return each.meaning.subject == fact; });
  }
}

bool implies(const Formula& premise, const Formula& conclusion) {
  const auto same = equivalent(premise, Formula::conjunction_of({premise, conclusion}));
  if (!same) refuse("the two guards are too intricate to compare");
  return *same;
}

std::vector<Formula> operands_of(Formula::Kind kind, const Formula& formula) {
  return formula.kind == kind ? formula.operands : std::vector{formula};
}

Formula combined(Formula::Kind kind, const std::vector<Formula>& formulas) {
  using enum Formula::Kind;
  const Formula neutral{.kind = kind == conjunction ? truth : falsity};
  Formula row{.kind = kind};
  for (const Formula& formula : formulas) {
    for (const Formula& operand : operands_of(kind, formula)) {
      if (operand == neutral || std::ranges::count(row.operands, operand) > 0) continue;
      if (operand.kind == truth || operand.kind == falsity) return operand;
      row.operands.push_back(operand);
    }
  }
  if (row.operands.size() > 1) return row;
  return row.operands.empty() ? neutral : row.operands.front();
}

}  // namespace reparley::library
