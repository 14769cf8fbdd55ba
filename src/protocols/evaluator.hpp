#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "protocols/environment.hpp"
#include "protocols/expression.hpp"
#include "protocols/payload.hpp"
#include "protocols/value.hpp"
#include "support/result.hpp"

namespace reparley {

/// The element of a list that an edit of `.items[].sku` has reached. While it is there, other
/// paths that begin with `.items[]` mean that element too.
struct Focus {
  const Path& list;
  std::size_t steps = 0;  ///< How many steps of `list` lead to the element.
  const Json& element;
  const Focus* outer = nullptr;
};

/// A variable of a loop or a `take`, which hides any other of its name.
struct Local {
  std::string_view name;
  const Json& value;
  const Local* outer = nullptr;
};

/// What an expression can see.
struct Scope {
  const Payload& payload;
  const Variables& variables;
  const Variables& shared_variables;  ///< Those of the conversation "".
  Environment& environment;
  const Focus* focus = nullptr;
  const Local* locals = nullptr;
};

/// Fails with `bad-field` if a value is of the wrong kind for what is done with it.
Result<Value> evaluate(const Expression& expression, const Scope& scope);

/// Absent and `null` count as false; anything else must be a boolean.
Result<bool> truth_of(const Value& value, Environment& environment);

Result<bool> holds(const Expression& condition, const Scope& scope);

/// The elements that a loop goes through: none for an absent list. Of an unknown list there are
/// none, one or two, as the environment chooses.
Result<std::vector<Json>> elements_of(const Expression& list, const Scope& scope);

/// Where `index` points in a list of `size` elements, if inside it.
std::optional<std::size_t> resolve_index(std::int64_t index, std::size_t size);

}  // namespace reparley
