#pragma once

#include <string>

#include "protocols/lineage.hpp"
#include "protocols/migration.hpp"

/// Model to text. Whatever is printed parses back to an equal model.
namespace reparley {

std::string to_text(const Expression& expression);

/// On one line, as it stands in a chain.
std::string to_text(const Interceptor& interceptor);

/// On one line, without its `;`.
std::string to_text(const Step& step);

std::string print(const Specification& specification);

/// Every version in full, and every migration as its `map` and `chain` blocks: a file that behaves
/// like the one that the lineage came from. Comments number each migration's steps, and say of
/// each interceptor which step made it.
std::string print(const Lineage& lineage);

}  // namespace reparley
