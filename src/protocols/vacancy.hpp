#pragma once

#include <span>

#include "protocols/environment.hpp"
#include "protocols/value.hpp"
#include "support/result.hpp"

namespace reparley {

/// The procedure `vacant(object, names)`: the object as it is, or `field-exists` if it has one of
/// the names. A chain calls it before it adds fields, so that it never overwrites an agent's own.
/// Only bad data can fail it, so a member that is unknown does not.
Result<Value> vacant(std::span<const Value> arguments, Environment& environment);

}  // namespace reparley
