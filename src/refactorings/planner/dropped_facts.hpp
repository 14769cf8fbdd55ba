#pragma once

#include <vector>

#include "refactorings/draft.hpp"

namespace reparley::planner {

/// A proposition or a commitment that the target does without.
struct DroppedFact {
  Name name;
  bool is_commitment = false;
  bool in_a_guard = false;
};

/// Finds them, commitments first, and takes them out of the meanings of `draft`. It finds none of a
/// kind of which the target has a new one: it is likelier then that the `map` lacks a line.
std::vector<DroppedFact> drop_facts(Draft& draft);

}  // namespace reparley::planner
