#pragma once

#include <string>

#include "cli/output.hpp"
#include "refactorings/refactoring.hpp"

namespace reparley {

/// As text, one line each; as JSON, an array; as Markdown, the manual's catalogue.
std::string describe_library(Format format);

/// Its usage, description and example, and what the example derives.
std::string describe(const Refactoring& refactoring, Format format);

}  // namespace reparley
