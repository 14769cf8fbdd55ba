#pragma once

#include <optional>

#include "protocols/lineage.hpp"
#include "protocols/migration.hpp"
#include "support/diagnostic.hpp"

namespace reparley {

/// Resolves every name, and carries out every migration's steps. With no migration, the lineage is
/// the last protocol alone. Empty if it added an error to `diagnostics`.
std::optional<Lineage> run_migrations(const Specification& specification, Diagnostics& diagnostics);

/// Whether the file made sense, and what it asks for cannot be done.
bool is_refusal(const Diagnostic& diagnostic);

}  // namespace reparley
