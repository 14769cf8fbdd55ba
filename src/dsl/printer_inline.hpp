#pragma once

#include <string>
#include <vector>

#include "protocols/migration.hpp"

namespace reparley::dsl {

/// A step's arguments and then its options, for a caller that breaks lines between them.
std::vector<std::string> arguments_to_text(const Step& step);

}  // namespace reparley::dsl
