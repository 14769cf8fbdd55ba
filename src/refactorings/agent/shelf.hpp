#pragma once

#include "refactorings/catalogue.hpp"

/// Each is defined in the file of its name, and has a namespace to itself.
namespace reparley::library {

// clang-format off
namespace push_kill { Refactoring definition(); }
namespace pop_kill { Refactoring definition(); }
namespace narrow_send { Refactoring definition(); }
namespace widen_receive { Refactoring definition(); }
namespace externalize_reaction { Refactoring definition(); }
namespace internalize_reaction { Refactoring definition(); }
// clang-format on

}  // namespace reparley::library
