#pragma once

#include <vector>

#include "protocols/migration.hpp"
#include "refactorings/planner/choices.hpp"
#include "refactorings/planner/dropped_facts.hpp"
#include "refactorings/planner/role_readings.hpp"

namespace reparley::planner {

/// The steps that carry out a reading, in the order of M1 to M8 in Gerard and Singh, "Evolving
/// Protocols and Agents in Multiagent Systems". A step that needs a message waits until it is made.
std::vector<Step> steps_for(const RoleReading& roles, const std::vector<DroppedFact>& facts,
                            const Difference& difference,
                            const std::vector<const Choice*>& choices);

}  // namespace reparley::planner
