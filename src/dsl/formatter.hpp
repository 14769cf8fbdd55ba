#pragma once

#include <optional>
#include <string>

#include "dsl/loader.hpp"
#include "support/diagnostic.hpp"

namespace reparley {

/// The clean text of one file, laid out afresh with the same tokens and comments. It reads no
/// import, and has checked that the result says the same. Empty if it added an error.
std::optional<std::string> formatted(SourceFile source, Diagnostics& diagnostics,
                                     const SpecificationLimits& limits = {});

}  // namespace reparley
