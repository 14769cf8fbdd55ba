#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "chain_runtime/launcher/hosting.hpp"
#include "chain_runtime/launcher/setup.hpp"

namespace reparley {

/// Opens the parties' state files and sockets, and runs them all on the calling thread. `parties`
/// must be those of `files`. Each goes on with what was deployed to it, unless the files have
/// changed since its last start. An error names its party. A party that is started again keeps the
/// ports that it had `earlier`.
Result<std::unique_ptr<Hosting>> host_here(const std::shared_ptr<const Setup>& files,
                                           const Compiler& compile,
                                           const std::vector<std::string>& parties,
                                           const std::optional<Listening>& earlier = {});

}  // namespace reparley
