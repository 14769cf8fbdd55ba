#pragma once

#include <string_view>

#include "protocols/migration.hpp"

namespace reparley::testing {

/// Parses `text` as the file `test.rp`. Throws the rendered diagnostics if it has a mistake.
Specification parsed(std::string_view text);

}  // namespace reparley::testing
