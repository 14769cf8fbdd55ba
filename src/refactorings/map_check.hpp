#pragma once

#include "protocols/migration.hpp"
#include "support/diagnostic.hpp"

namespace reparley {

/// Reports each name in a migration's `map` and declarations that is unknown, taken, or of the
/// wrong kind. `target` is null if the steps derive it.
void check_map(const Migration& migration, const Protocol& source, const Protocol* target,
               Diagnostics& diagnostics);

}  // namespace reparley
