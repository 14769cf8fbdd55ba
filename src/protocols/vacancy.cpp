#include "protocols/vacancy.hpp"

#include <fmt/core.h>

#include "protocols/notation.hpp"
#include "protocols/unknown.hpp"

namespace reparley {

Result<Value> vacant(std::span<const Value> arguments, Environment& /*environment*/) {
  const Value& object = arguments[0];
  if (!object) return object;
  for (const Json& name : arguments[1].value_or(Json()).elements()) {
    const auto key = name.as_string();
    if (!key) return Error{"bad-field", fmt::format("a key is {}, not a string", describe(name))};
    const Value occupant = member_of(*object, *key);
    if (occupant && !unknown::is_unknown(*occupant)) {
      return Error{"field-exists",
                   fmt::format("the place of `.{}` is taken already", key_to_text(*key))};
    }
  }
  return object;
}

}  // namespace reparley
