#pragma once

#include <memory>
#include <optional>
#include <string>

#include "chain_runtime/engine/program.hpp"
#include "dsl/loader.hpp"
#include "protocols/lineage.hpp"
#include "support/diagnostic.hpp"

/// The one way from a file to something that runs. Each gives nothing if it has added an error.
namespace reparley {

/// Loads the file and carries out its migrations.
std::optional<Lineage> load_lineage(const std::string& path, Diagnostics& diagnostics,
                                    const SpecificationLimits& limits = {});

/// Then compiles it.
std::unique_ptr<const Program> load_program(const std::string& path, Diagnostics& diagnostics,
                                            const SpecificationLimits& limits = {});

}  // namespace reparley
