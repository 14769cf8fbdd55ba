#pragma once

#include "refactorings/catalogue.hpp"

/// Each is defined in the file of its name.
namespace reparley::library {

Refactoring push_kill();
Refactoring pop_kill();
Refactoring narrow_send();
Refactoring widen_receive();
Refactoring externalize_reaction();
Refactoring internalize_reaction();

}  // namespace reparley::library
