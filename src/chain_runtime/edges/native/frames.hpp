#pragma once

#include <string>

#include "chain_runtime/edges/edge.hpp"
#include "chain_runtime/transport/socket.hpp"

/// The native edge's JSON frames, as docs/running.md describes them.
namespace reparley {

/// Whatever is no receipt and no good message comes back as a submission with a rejection.
AgentInput read_agent_frame(Socket::Message message, const MessageLimits& limits);

std::string delivery_frame(const Json& item, const Placement& placement);
std::string acknowledgement_frame(const Sequence& stored);

}  // namespace reparley
