#pragma once

#include "refactorings/catalogue.hpp"

/// Each is defined in the file of its name.
namespace reparley::library {

Refactoring add_role();
Refactoring map_role();
Refactoring remove_role();
Refactoring rename_message();
Refactoring add_message();
Refactoring remove_message();
Refactoring add_middleman();
Refactoring remove_middleman();
Refactoring split_message();
Refactoring merge_message();
Refactoring split_by_value();
Refactoring merge_with_tag();
Refactoring absorb_message();
Refactoring answer_locally();
Refactoring answer_on_timeout();
Refactoring add_procedure();
Refactoring delete_procedure();
Refactoring add_reaction();
Refactoring strengthen_guard();
Refactoring weaken_guard();
Refactoring add_proposition();
Refactoring remove_proposition();
Refactoring rename_proposition();
Refactoring add_commitment();
Refactoring remove_commitment();
Refactoring rename_commitment();
Refactoring add_deadline();
Refactoring protocol_kill();

}  // namespace reparley::library
