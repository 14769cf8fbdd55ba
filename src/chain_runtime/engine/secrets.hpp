#pragma once

#include "chain_runtime/engine/program.hpp"
#include "support/json.hpp"

namespace reparley {

/// A body as an operator may see it.
inline Json shown_body(const Program& /*program*/, const MessageRule* /*message*/,
                       const Json& body) {
  return body;
}

}  // namespace reparley
