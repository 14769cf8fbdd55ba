#pragma once

#include "protocols/protocol.hpp"
#include "support/diagnostic.hpp"

namespace reparley {

/// Reports each name that is declared twice or used undeclared, and each statement that
/// contradicts itself.
void check_protocol(const Protocol& protocol, Diagnostics& diagnostics);

/// The same for one message that is about to join `protocol`.
void check_message(const Message& message, const Protocol& protocol, Diagnostics& diagnostics);

}  // namespace reparley
