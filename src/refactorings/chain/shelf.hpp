#pragma once

#include "refactorings/catalogue.hpp"

/// Each is defined in the file of its name, and has a namespace to itself.
namespace reparley::library {

// clang-format off
namespace move_kill { Refactoring definition(); }
namespace propagate_kill { Refactoring definition(); }
namespace swap_interceptors { Refactoring definition(); }
namespace merge_interceptors { Refactoring definition(); }
namespace split_interceptor { Refactoring definition(); }
namespace drop_dead_interceptors { Refactoring definition(); }
namespace optimise_chains { Refactoring definition(); }
// clang-format on

}  // namespace reparley::library
