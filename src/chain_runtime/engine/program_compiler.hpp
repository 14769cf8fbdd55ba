#pragma once

#include <vector>

#include "chain_runtime/engine/program.hpp"

namespace reparley {

struct CompiledVersions {
  std::vector<Version> versions;  ///< They point into the lineage, and at one another.
  FactId fact_count = 0;
};

CompiledVersions compile_versions(const Lineage& lineage, SymbolTable& symbols);

}  // namespace reparley
