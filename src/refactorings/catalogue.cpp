#include "refactorings/catalogue.hpp"

#include <algorithm>

#include "support/unicode.hpp"

namespace reparley {

const std::vector<Shelf>& shelves() {
  static const std::vector<Shelf> all{library::protocol_shelf(), library::data_shelf(),
                                      library::agent_shelf(), library::chain_shelf()};
  return all;
}

const std::vector<Refactoring>& catalogue() {
  static const std::vector<Refactoring> all = [] {
    std::vector<Refactoring> joined;
    for (const Shelf& shelf : shelves()) {
      joined.insert(joined.end(), shelf.refactorings.begin(), shelf.refactorings.end());
    }
    return joined;
  }();
  return all;
}

const Refactoring* find_refactoring(std::string_view name) {
  const auto found = std::ranges::find(catalogue(), lower_case(name), &Refactoring::name);
  return found == catalogue().end() ? nullptr : &*found;
}

}  // namespace reparley
