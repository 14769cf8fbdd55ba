#pragma once

#include "protocols/migration.hpp"

namespace reparley::testing {

/// A specification that the language can spell, though it means nothing. Its names are awkward:
/// keywords, other scripts, and text that needs quotes. One seed always gives the same.
Specification random_specification(unsigned seed);

}  // namespace reparley::testing
