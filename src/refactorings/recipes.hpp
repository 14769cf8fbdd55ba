#pragma once

#include <optional>

#include "protocols/migration.hpp"
#include "support/diagnostic.hpp"

namespace reparley {

/// The same specification, with each use of a user's refactoring replaced by the library's steps
/// that it stands for. Those have the place of the use, so a refusal points there. Empty if it
/// added an error to `diagnostics`.
std::optional<Specification> expand_recipes(Specification specification, Diagnostics& diagnostics);

}  // namespace reparley
