#pragma once

#include <functional>
#include <vector>

#include "chain_runtime/launcher/hosting.hpp"
#include "chain_runtime/launcher/signals.hpp"

namespace reparley {

struct LaunchOptions {
  /// Stop once every agent with a `command` has ended and the links have drained, or as soon as one
  /// of them fails, since the others may be waiting for it.
  bool until_done = false;

  /// Called once, when all the parties listen, and before any agent is started.
  std::function<void(const std::vector<Listening>&)> on_ready;
};

enum class Ending {
  stopped,  ///< By a signal.
  done,
  faulty,  ///< An agent failed, there was a dead letter, or a link is halted.
};

/// Starts the agents of the hosted parties, and keeps all going. They have ended when it returns.
Result<Ending> launch(const Deployment& deployment, Hosting& hosting, Signals& signals,
                      const LaunchOptions& options);

}  // namespace reparley
