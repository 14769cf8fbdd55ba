#pragma once

#include <optional>
#include <vector>

#include "protocols/migration.hpp"
#include "support/diagnostic.hpp"

/// Fills in each type that was written as a name, and keeps the name as its `alias`. Reports names
/// that are unknown or declared twice, types that hold themselves, and expansions past a limit.
namespace reparley {

/// Whether any protocol declares or uses a named type.
bool names_types(const Specification& specification);

/// Each protocol by its own declarations. Empty if it added an error to `diagnostics`.
std::optional<Specification> expand_types(Specification specification, Diagnostics& diagnostics);

/// The step's braced messages and `type:` options.
void expand_types(Step& step, const std::vector<TypeDeclaration>& declarations,
                  Diagnostics& diagnostics);

}  // namespace reparley
