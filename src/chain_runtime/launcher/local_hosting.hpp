#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "chain_runtime/launcher/hosting.hpp"

namespace reparley {

/// Opens the parties' state files and sockets, and runs them all on the calling thread. `parties`
/// must be the setup's, which must outlive the result. An error names its party. A party
/// that is started again keeps the ports that it had `earlier`.
Result<std::unique_ptr<Hosting>> host_here(const Setup& setup,
                                           const std::vector<std::string>& parties,
                                           const std::optional<Listening>& earlier = {});

}  // namespace reparley
