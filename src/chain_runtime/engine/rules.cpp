#include "chain_runtime/engine/rules.hpp"

#include <algorithm>

namespace reparley {

bool Condition::holds(const Facts& facts) const {
  const auto operand_holds = [&](const Condition& operand) { return operand.holds(facts); };
  switch (kind) {
    case Formula::Kind::truth: return true;
    case Formula::Kind::falsity: return false;
    case Formula::Kind::atom: return facts.holds(fact);
    case Formula::Kind::negation: return !operands.front().holds(facts);
    case Formula::Kind::conjunction: return std::ranges::all_of(operands, operand_holds);
    case Formula::Kind::disjunction: return std::ranges::any_of(operands, operand_holds);
  }
  return false;
}

std::string_view name_of(Milestone milestone) {
  constexpr auto names = std::to_array<std::string_view>(
      {"created", "discharged", "released", "transferred", "cancelled", "violated"});
  return names.at(static_cast<std::size_t>(milestone));
}

std::string_view name_of(CommitmentState state) {
  constexpr auto names =
      std::to_array<std::string_view>({"absent", "conditional", "detached", "discharged",
                                       "released", "transferred", "cancelled", "violated"});
  return names.at(static_cast<std::size_t>(state));
}

// Endings can cross, and then both are in the facts. A violation comes first, so that paying late
// does not undo it.
CommitmentState CommitmentRule::state_in(const Facts& facts) const {
  const auto reached = [&](Milestone milestone) { return facts.holds(fact(milestone)); };
  if (!reached(Milestone::created)) return CommitmentState::absent;
  if (reached(Milestone::violated)) return CommitmentState::violated;
  if (reached(Milestone::discharged)) return CommitmentState::discharged;
  if (reached(Milestone::released)) return CommitmentState::released;
  if (reached(Milestone::transferred)) return CommitmentState::transferred;
  if (reached(Milestone::cancelled)) return CommitmentState::cancelled;
  if (consequent.holds(facts)) return CommitmentState::discharged;
  return antecedent.holds(facts) ? CommitmentState::detached : CommitmentState::conditional;
}

}  // namespace reparley
