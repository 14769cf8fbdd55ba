#include "refactorings/catalogue.hpp"

#include <algorithm>

#include "support/unicode.hpp"

namespace reparley {

const std::vector<Refactoring>& catalogue() {
  static const std::vector<Refactoring> all{
      library::add_role(),        //
      library::map_role(),        //
      library::remove_role(),     //
      library::rename_message(),  //
      library::add_message(),     //
      library::add_middleman(),   //
  };
  return all;
}

const Refactoring* find_refactoring(std::string_view name) {
  const auto found = std::ranges::find(catalogue(), lower_case(name), &Refactoring::name);
  return found == catalogue().end() ? nullptr : &*found;
}

}  // namespace reparley
