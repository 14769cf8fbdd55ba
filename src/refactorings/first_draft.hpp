#pragma once

#include "refactorings/draft.hpp"

namespace reparley {

/// Where the steps start: the source read through `map`, with the propositions, commitments and
/// types that the migration and the target add. The map must have passed its check.
Draft first_draft(const Migration& migration, const Protocol& source, const Protocol* target,
                  Allowance& allowance);

}  // namespace reparley
