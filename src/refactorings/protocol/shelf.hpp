#pragma once

#include "refactorings/catalogue.hpp"

/// Each is defined in the file of its name.
namespace reparley::library {

Refactoring add_role();
Refactoring map_role();
Refactoring remove_role();
Refactoring rename_message();
Refactoring add_message();
Refactoring add_middleman();

}  // namespace reparley::library
