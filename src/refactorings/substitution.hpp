#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "protocols/migration.hpp"

namespace reparley {

/// By a parameter's name, the argument given for it.
using Bindings = std::map<std::string, const Argument*>;

/// Puts arguments in the place of parameters. An argument can double at each use, so all the steps
/// that one object makes share a limit on their size.
class Substitution {
 public:
  /// Replaces each parameter that stands as an argument, a variable or a name, but never a key of
  /// a body. What is no argument gets the place `use`. Throws a `Refusal` with the code `bad-step`
  /// if an argument cannot stand where its parameter does, or with `limit`.
  Step apply(Step step, const Bindings& bindings, const Place& use);

 private:
  std::size_t bytes_made_ = 0;
};

}  // namespace reparley
