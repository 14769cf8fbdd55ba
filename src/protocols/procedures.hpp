#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "protocols/environment.hpp"
#include "protocols/value.hpp"
#include "support/result.hpp"

namespace reparley {

/// A built-in procedure.
struct Procedure {
  std::string_view name;
  std::string_view parameters;  ///< As the manual shows them.
  std::size_t arity = 0;

  /// Null for `has`, which looks at its argument's path and not at its value.
  Result<Value> (*run)(std::span<const Value> arguments, Environment& environment) = nullptr;

  /// A bit for each argument, from the lowest, whose value it may put in an error or the log. Of
  /// the others it tells only the kind.
  unsigned quoted = 0;

  bool quotes(std::size_t argument) const { return (quoted >> argument & 1U) != 0; }
  bool tests_path() const { return run == nullptr; }
};

std::span<const Procedure> procedures();

/// In any letter case. Null if there is none.
const Procedure* find_procedure(std::string_view name);

}  // namespace reparley
