#pragma once

#include <vector>

#include "protocols/migration.hpp"
#include "support/diagnostic.hpp"

namespace reparley {

/// The migrations, oldest first. Reports `broken-line` unless they form one line of versions from a
/// declared protocol, with no fork, gap or cycle.
std::vector<const Migration*> order_migrations(const Specification& specification,
                                               Diagnostics& diagnostics);

}  // namespace reparley
