#pragma once

#include "refactorings/catalogue.hpp"

/// Each is defined in the file of its name.
namespace reparley::library {

Refactoring move_kill();
Refactoring propagate_kill();
Refactoring swap_interceptors();
Refactoring merge_interceptors();
Refactoring split_interceptor();
Refactoring drop_dead_interceptors();
Refactoring optimise_chains();

}  // namespace reparley::library
