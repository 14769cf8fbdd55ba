#pragma once

#include <vector>

#include "refactorings/planner/choices.hpp"
#include "support/diagnostic.hpp"

namespace reparley::planner {

/// Says of each message that no choice accounts for, other than by its removal, why none does.
void explain_unaccounted(const Difference& difference, const std::vector<Choice>& choices,
                         Diagnostics& diagnostics);

}  // namespace reparley::planner
