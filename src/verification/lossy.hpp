#pragma once

#include <vector>

#include "protocols/lineage.hpp"
#include "support/diagnostic.hpp"

namespace reparley {

/// `lossy`, wherever a chain sends on a message with something gone for good. It reads the chains
/// and not the steps, so a file that `apply` printed gets the same warnings as its source.
std::vector<Diagnostic> lossy_warnings(const Lineage& lineage);

}  // namespace reparley
