#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "chain_runtime/engine/engine.hpp"
#include "support/result.hpp"

namespace reparley {

/// One party for each role: by `RoleId`, the version that its agent speaks, if it has an agent.
using Cast = std::vector<std::optional<VersionId>>;

/// Everyone as `Program::default_speech` says, but for `choices`, each written "Role=Version".
/// Fails with `bad-option`.
Result<Cast> cast_of(const Program& program, std::span<const std::string> choices = {});

/// The choices from which `cast_of` makes this cast.
std::vector<std::string> choices_of(const Program& program, const Cast& cast);

/// By `RoleId`, each party's chain down to version `wire`.
std::vector<Engine> engines_for(const Program& program, const Cast& cast, VersionId wire,
                                bool stands_in_for_agent = false);

/// Fails with `unknown-name`, and a suggested spelling.
Result<RoleId> role_named(const Program& program, const std::string& name);

}  // namespace reparley
