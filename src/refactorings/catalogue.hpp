#pragma once

#include <string_view>
#include <vector>

#include "refactorings/refactoring.hpp"

namespace reparley {

const std::vector<Refactoring>& catalogue();

/// In any letter case. Null if there is none.
const Refactoring* find_refactoring(std::string_view name);

/// Each is defined in the file of its name.
namespace library {

Refactoring add_message();
Refactoring add_middleman();
Refactoring add_role();
Refactoring map_role();
Refactoring remove_role();
Refactoring rename_message();

}  // namespace library
}  // namespace reparley
