#pragma once

#include "protocols/chain.hpp"
#include "protocols/evaluator.hpp"

namespace reparley {

/// The scope's payload after one line of a `with` block. Objects on the way to the target are made
/// as needed; an absent value removes the target. Fails with `bad-field`.
Result<Payload> edited(const Edit& edit, const Scope& scope);

}  // namespace reparley
