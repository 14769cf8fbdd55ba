#pragma once

#include "chain_runtime/engine/program.hpp"
#include "support/json.hpp"

namespace reparley {

/// A body as an operator may see it. Where the program has no secret field, that is all of it.
/// Otherwise a value becomes `"(secret)"` unless the body fits `message`, which declares the value
/// as something other than `any`, and no message marks its place. For a null `message`, the whole
/// body does.
Json shown_body(const Program& program, const MessageRule* message, const Json& body);

}  // namespace reparley
