#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "protocols/lineage.hpp"
#include "protocols/migration.hpp"
#include "support/diagnostic.hpp"
#include "support/result.hpp"

namespace reparley {

/// Says within which bounds a lineage is verified, or gives its first error. The code `limit` means
/// that it could not decide, and ends the planning.
using PlanVerifier = std::function<Result<std::string, Diagnostic>(Lineage)>;

struct Plan {
  std::vector<Step> steps;
  std::string coverage;  ///< As the verifier said it.

  /// Other readings that verify, and are about as simple. There may be more.
  std::vector<std::vector<Step>> rivals;
};

struct NoPlan {
  /// Errors of the specification; or else `refused`, or `limit` if the search ended too early.
  Diagnostics obstacles;

  std::vector<Step> likeliest;  ///< The reading whose failure is among the obstacles, if any.
};

/// Whether it has a declared target, and neither steps nor chains.
bool awaits_plan(const Migration& migration, const Specification& specification);

/// Finds steps that verify for a migration of `specification` that awaits them. It tries a bounded
/// number of readings, simplest first, and names up to `rivals` others. Later migrations play no
/// part.
Result<Plan, NoPlan> plan_migration(const Specification& specification, const Migration& migration,
                                    const PlanVerifier& verifier, std::size_t rivals = 3);

}  // namespace reparley
