#pragma once

#include "verification/verifier.hpp"

namespace reparley {

/// `verify`, with a line on standard error once it takes long: redrawn each second on a terminal,
/// and otherwise added every five.
Verdict verify_with_progress(const Program& program, const Cast& cast, SearchOptions options);

}  // namespace reparley
