#pragma once

#include "refactorings/catalogue.hpp"

/// Each is defined in the file of its name.
namespace reparley::library {

Refactoring rename_field();
Refactoring add_field();
Refactoring remove_field();
Refactoring map_values();
Refactoring convert_field();
Refactoring wrap_field();
Refactoring unwrap_field();
Refactoring scalar_to_list();
Refactoring tag_to_key();
Refactoring close_object();
Refactoring translate_ids();

}  // namespace reparley::library
