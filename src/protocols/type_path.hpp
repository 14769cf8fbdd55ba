#pragma once

#include <span>
#include <vector>

#include "protocols/expression.hpp"
#include "protocols/type.hpp"
#include "support/diagnostic.hpp"
#include "support/result.hpp"

namespace reparley {

/// An object with these fields; with none, `any`.
Type body_type(const std::vector<Field>& fields);

/// `any` and `{}` say nothing of what is inside them.
bool is_opaque(const Type& type);

/// The type itself, or those of a choice, however deep its choices are nested.
std::vector<Type*> alternatives_of(Type& type);
std::vector<const Type*> alternatives_of(const Type& type);

/// The types that are declared where `steps` lead from `root`, one for each alternative that has
/// such a place. None if they lead into an opaque type. If they lead nowhere, the diagnostic has a
/// message and a fix.
Result<std::vector<Type*>, Diagnostic> types_at(Type& root, std::span<const PathStep> steps);

}  // namespace reparley
