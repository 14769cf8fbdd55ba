#pragma once

#include "protocols/migration.hpp"
#include "support/diagnostic.hpp"

namespace reparley {

/// Warns of each reaction in a migration's resolved chains that no message can reach. A check that
/// stands on the wrong side of a renaming looks right, and lets everything through.
void warn_of_dead_reactions(const Migration& migration, const Protocol& source,
                            const Protocol& target, Diagnostics& diagnostics);

}  // namespace reparley
