#pragma once

#include <memory>
#include <vector>

#include "dsl/loader.hpp"

namespace reparley::dsl {

/// `root` and all that it imports, each once and after its own imports. Checks the syntax and the
/// limits on the way, so that a specification is refused before any of its model is built.
std::vector<std::shared_ptr<const SourceFile>> gather_files(SourceFile root,
                                                            const SpecificationLimits& limits,
                                                            Diagnostics& diagnostics);

}  // namespace reparley::dsl
