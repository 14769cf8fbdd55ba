#pragma once

#include "protocols/lineage.hpp"
#include "support/diagnostic.hpp"

namespace reparley {

/// Reports each variable, slot, timer, table and procedure that a migration's chains use and
/// nothing provides, and whatever in its `agent` blocks the first version does not have. `earlier`
/// ends with the migration's source.
void check_operations(const Migration& migration, const Lineage& earlier, Diagnostics& diagnostics);

}  // namespace reparley
