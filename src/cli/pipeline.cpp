#include "cli/pipeline.hpp"

#include <utility>

#include "refactorings/migration_runner.hpp"

namespace reparley {

std::optional<Lineage> load_lineage(const std::string& path, Diagnostics& diagnostics,
                                    const SpecificationLimits& limits) {
  const auto specification = load_specification(path, diagnostics, limits);
  return specification ? run_migrations(*specification, diagnostics) : std::nullopt;
}

std::unique_ptr<const Program> load_program(const std::string& path, Diagnostics& diagnostics,
                                            const SpecificationLimits& limits) {
  auto lineage = load_lineage(path, diagnostics, limits);
  return lineage ? std::make_unique<const Program>(std::move(*lineage)) : nullptr;
}

}  // namespace reparley
