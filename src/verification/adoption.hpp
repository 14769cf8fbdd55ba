#pragma once

#include <vector>

#include "verification/cast.hpp"

namespace reparley {

/// Every mix of versions that the agents can speak, the default first. A role that the first
/// version lacks may also have no agent. Fails with `limit` if there are more than 1,024.
Result<std::vector<Cast>> every_mix(const Program& program);

}  // namespace reparley
