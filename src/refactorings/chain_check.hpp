#pragma once

#include "protocols/migration.hpp"
#include "support/diagnostic.hpp"

namespace reparley {

/// Resolves the names in a migration's hand-written chains, and gives each role its name in the
/// target. A misspelt name would make an interceptor that silently never runs, so each is an error.
/// `specification` tells which variables some chain sets.
void resolve_chains(Migration& migration, const Protocol& source, const Protocol& target,
                    const Specification& specification, Diagnostics& diagnostics);

}  // namespace reparley
