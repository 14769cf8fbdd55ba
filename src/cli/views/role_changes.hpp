#pragma once

#include <string>
#include <vector>

#include "cli/output.hpp"
#include "refactorings/role_changes.hpp"

namespace reparley {

/// What changes for each role between two versions, as text or as JSON.
std::string describe(const std::vector<RoleChanges>& roles, const Name& from, const Name& to,
                     Format format);

}  // namespace reparley
