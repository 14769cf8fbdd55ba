#pragma once

#include "chain_runtime/deployment/membership.hpp"

namespace reparley {

/// Gives a party that is to be hosted here its `values` and `procedures`, and reports those that
/// its chain needs and cannot have. Another host's environment need not be set on this one.
void provide_for(Membership& member, const Deployment& deployment, const Program& program,
                 Diagnostics& diagnostics);

}  // namespace reparley
