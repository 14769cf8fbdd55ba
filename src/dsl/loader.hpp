#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "protocols/migration.hpp"
#include "support/diagnostic.hpp"

namespace reparley {

/// What a specification may cost, with all that it imports. A deployment can raise each.
struct SpecificationLimits {
  std::size_t bytes = std::size_t{16} * 1024 * 1024;
  std::size_t depth = 256;

  /// A term can be written in two bytes and take hundreds, so the size alone bounds too little.
  std::size_t terms() const { return bytes / 8; }
};

/// Reads a `.rp` file and its imports, each once. Checks the syntax alone; names are resolved by
/// the migration runner. Empty if it added an error to `diagnostics`.
std::optional<Specification> load_specification(const std::string& path, Diagnostics& diagnostics,
                                                const SpecificationLimits& limits = {});

/// The same for clean text that is already in memory. Imports are relative to `file.name`.
std::optional<Specification> parse_specification(SourceFile file, Diagnostics& diagnostics,
                                                 const SpecificationLimits& limits = {});

}  // namespace reparley
