#pragma once

#include <string>
#include <string_view>

#include "protocols/lineage.hpp"
#include "protocols/migration.hpp"
#include "protocols/notation.hpp"

/// Model to text. Whatever is printed parses back to an equal model.
namespace reparley {

/// On one line, as it stands in a chain.
std::string to_text(const Interceptor& interceptor);

/// On one line, without its `;`.
std::string to_text(const Step& step);

std::string print(const Specification& specification);

/// What to say under a step, if anything.
using StepNote = std::string_view (*)(const Step&);

/// Every version in full, and every migration as its procedures, `map`, chains and agents: a file
/// that behaves like the one that the lineage came from. Comments number each migration's steps,
/// and say of each interceptor which step made it.
std::string print(const Lineage& lineage, StepNote note_on = nullptr);

}  // namespace reparley
