#pragma once

#include <cstddef>
#include <optional>

#include "protocols/lineage.hpp"
#include "protocols/migration.hpp"
#include "support/diagnostic.hpp"

namespace reparley {

/// The memory that derived versions may take, unless a caller allows more.
inline constexpr std::size_t usual_allowance = std::size_t{512} * 1024 * 1024;

/// Resolves every name, and carries out every migration's steps. With no migration, the lineage is
/// the last protocol alone. Empty if it added an error to `diagnostics`.
std::optional<Lineage> run_migrations(const Specification& specification, Diagnostics& diagnostics,
                                      std::size_t allowance = usual_allowance);

/// Whether the file made sense, and what it asks for cannot be done.
bool is_refusal(const Diagnostic& diagnostic);

}  // namespace reparley
