#pragma once

#include <vector>

#include "chain_runtime/engine/engine.hpp"

namespace reparley::explorer {

/// All that a message may set off, whichever way each condition goes.
struct Flow {
  std::vector<const MessageRule*> sends;     ///< On the wire.
  std::vector<const MessageRule*> receipts;  ///< By agents.
  std::vector<const Interceptor*> interceptors;
};

/// Within one chain, for a message of the agent or a message from the wire.
Flow flow_through(const Engine& engine, const MessageRule& message, Direction direction);

/// The same, and on through the other chains of `engines`, which are by `RoleId`.
Flow flow_onwards(const std::vector<Engine>& engines, const MessageRule& message,
                  Direction direction);

/// What an upgraded agent has taken over from its chain: the messages that the chain of an agent
/// on the first version would send when `received` arrives.
std::vector<const MessageRule*> duties_after(const Program& program, const MessageRule& received);

}  // namespace reparley::explorer
