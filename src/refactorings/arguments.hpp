#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "protocols/migration.hpp"

namespace reparley {

struct Refactoring;

/// A step's arguments, read as its refactoring wants them. What does not fit throws a `Refusal`
/// with the code `bad-step`.
class Arguments {
 public:
  /// Checks how many there are, and the names of the options.
  Arguments(const Step& step, const Refactoring& refactoring);

  const Argument& operator[](std::size_t index) const { return step_.arguments[index]; }
  std::span<const Argument> from(std::size_t index) const;

  /// Null if it was left out.
  const Argument* option(std::string_view name) const;
  const Argument& required_option(std::string_view name) const;

 private:
  const Step& step_;
  std::string usage_;
};

/// A bare or quoted name, or that of a message statement. Empty for anything else.
std::optional<Name> name_in(const Argument& argument);

/// A bare or quoted name.
Name as_name(const Argument& argument);

/// One name, or a list of them in brackets.
std::vector<Name> as_names(const Argument& argument);

/// Whether it is this word, bare and in any letter case.
bool is_keyword(const Argument& argument, std::string_view word);

}  // namespace reparley
