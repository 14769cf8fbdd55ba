#pragma once

#include "protocols/lineage.hpp"
#include "support/diagnostic.hpp"

namespace reparley {

/// Resolves the names in a migration's hand-written chains, and gives each role its name in the
/// target. A misspelt name would make an interceptor that silently never runs, so each is an error.
/// `earlier` ends with the migration's source.
void resolve_chains(Migration& migration, const Lineage& earlier, const Protocol& target,
                    Diagnostics& diagnostics);

}  // namespace reparley
