#pragma once

#include <string>
#include <vector>

#include "refactorings/planner/planner.hpp"

namespace reparley {

struct PlannedMigration {
  const Migration* migration = nullptr;
  Plan plan;
};

/// The text of the one file that holds these migrations, with each plan at the end of its block.
std::string with_plans(std::vector<PlannedMigration> planned);

}  // namespace reparley
