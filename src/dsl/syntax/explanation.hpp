#pragma once

#include <memory>
#include <optional>

#include "dsl/syntax/mistake.hpp"
#include "support/diagnostic.hpp"

/// The wording of syntax errors.
namespace reparley::dsl {

Diagnostic explain(const Mistake& mistake);

/// The same, but only if the cause looks like a mistyped keyword.
std::optional<Diagnostic> explain_slip(const Mistake& mistake);

Diagnostic explain_unclosed(const Place& bracket);

}  // namespace reparley::dsl
