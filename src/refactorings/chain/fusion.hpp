#pragma once

#include "refactorings/draft.hpp"

namespace reparley {

/// One migration from the first version to the draft's source, whose chains are the earlier layers
/// one below another. There must be an earlier migration. Throws a `Refusal` if one migration
/// cannot say what they do.
Migration fuse_earlier_migrations(const Draft& draft);

}  // namespace reparley
