#pragma once

#include <string_view>
#include <vector>

#include "refactorings/refactoring.hpp"

namespace reparley {

/// The refactorings of one folder.
struct Shelf {
  std::string_view name;
  std::vector<Refactoring> refactorings;
};

const std::vector<Shelf>& shelves();

/// Those of all shelves, in order.
const std::vector<Refactoring>& catalogue();

/// In any letter case. Null if there is none.
const Refactoring* find_refactoring(std::string_view name);

/// Each is defined in its folder's `shelf.cpp`.
namespace library {

Shelf protocol_shelf();
Shelf data_shelf();
Shelf agent_shelf();
Shelf chain_shelf();

}  // namespace library
}  // namespace reparley
