#pragma once

#include "chain_runtime/store/database.hpp"
#include "support/result.hpp"

namespace reparley {

enum class Contents { nothing, state };

/// Changes nothing. Fails with `foreign-state` for another program's file, and with `newer-state`
/// for a later release's.
Result<Contents> inspect_schema(Database& database);

/// Belongs in a transaction, on a file that holds nothing.
void create_schema(Database& database);

}  // namespace reparley
