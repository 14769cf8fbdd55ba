#pragma once

#include <vector>

#include "support/diagnostic.hpp"
#include "verification/cast.hpp"
#include "verification/explorer/search.hpp"

namespace reparley {

/// `created-by-other`, `dead-message`, `lossy` and `race`. Unless some search was `complete`, with
/// no fault to cut its runs short, a message counts as dead only if no meanings at all can meet its
/// guard.
std::vector<Diagnostic> warnings_for(const Program& program, const Cast& cast,
                                     const explorer::Discoveries& found, bool complete);

}  // namespace reparley
