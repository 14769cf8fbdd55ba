#pragma once

#include "chain_runtime/deployment/deployment.hpp"

namespace reparley {

/// Reports what is wrong between parties: a name, an address or a key that two have, a key that
/// only some have, and an `also` that cannot be.
void check_parties(const Deployment& deployment, Diagnostics& diagnostics);

}  // namespace reparley
