#pragma once

#include "chain_runtime/engine/program.hpp"

namespace reparley {

/// Whether each version is the one before it under other names, and the chains only translate
/// those. Every run is then a run of the first version, so no search can find an error, whatever
/// the bound and whoever has upgraded. That holds of a protocol alone, too.
bool only_renames(const Program& program);

}  // namespace reparley
