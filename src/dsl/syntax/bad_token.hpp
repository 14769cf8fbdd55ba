#pragma once

#include <optional>

#include "dsl/syntax/token.hpp"
#include "support/diagnostic.hpp"

namespace reparley::dsl {

/// What is wrong with the token at `place`, if it is of a kind that is wrong wherever it stands.
std::optional<Diagnostic> explain_bad_token(TokenKind kind, const Place& place);

}  // namespace reparley::dsl
