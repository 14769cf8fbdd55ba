#pragma once

#include <span>

#include "refactorings/editor.hpp"

namespace reparley::library {

/// For messages that have left the protocol with nothing in their place. If an earlier step of this
/// migration brought one in, the reactions to it can never run, and would name a message that no
/// version has. This drops them, and in turn those that only they could set off.
void drop_leftovers(Editor& editor, const Draft& draft, std::span<const Message> removed);

}  // namespace reparley::library
