#pragma once

#include <vector>

#include "support/diagnostic.hpp"
#include "verification/cast.hpp"

namespace reparley {

/// The errors in the answers that agents have left to their chains. The search cannot find them:
/// there the most general agent sends those answers, with any legal body, and keeps its word.
std::vector<Diagnostic> faults_in_answers(const Program& program, const Cast& cast);

}  // namespace reparley
