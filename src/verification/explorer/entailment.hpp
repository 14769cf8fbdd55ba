#pragma once

#include <span>

#include "chain_runtime/engine/rules.hpp"
#include "verification/explorer/budget.hpp"

namespace reparley::explorer {

/// Whether `goal` must come about once `premise` does, if all of `commitments` are honoured.
///
/// A fact keeps the value that it has `today`, unless the premise or a consequent asks for the
/// other. For conjunctions of propositions this is plain forward chaining.
bool leads_to(const Condition& premise, const Condition& goal,
              std::span<const CommitmentRule* const> commitments, const Facts& today,
              Budget& budget);

}  // namespace reparley::explorer
