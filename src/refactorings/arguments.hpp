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

  std::size_t size() const { return step_.arguments.size(); }
  const Argument& operator[](std::size_t index) const { return step_.arguments[index]; }
  std::span<const Argument> from(std::size_t index) const;
  std::span<const Argument> all_but_last() const { return from(0).first(size() - 1); }
  const Argument& last() const { return step_.arguments.back(); }

  /// Null if it was left out.
  const Argument* option(std::string_view name) const;
  const Argument& required_option(std::string_view name) const;

  /// An option that is `true` or `false`, and false if left out.
  bool flag(std::string_view name) const;

 private:
  const Step& step_;
  std::string usage_;
};

/// An argument does not fit. With no `place`, the whole step is blamed.
[[noreturn]] void malformed(std::string message, Place place, std::string fix = "");

Place place_of(const Argument& argument);

/// A bare or quoted name, or that of a message or a commitment. Empty for anything else.
std::optional<Name> name_in(const Argument& argument);

/// A bare or quoted name.
Name as_name(const Argument& argument);

/// One name, or a list of them in brackets.
std::vector<Name> as_names(const Argument& argument);

Expression as_expression(const Argument& argument);

/// A path into the body, or a header.
Path as_path(const Argument& argument);

/// `p & !CREATE(K)`, bare or in a guard's brackets. Its names are not looked up.
Formula as_formula(const Argument& argument);

Duration as_duration(const Argument& argument);
bool as_boolean(const Argument& argument);
Interceptor as_interceptor(const Argument& argument);

/// Whether it is this word, bare and in any letter case.
bool is_keyword(const Argument& argument, std::string_view word);

}  // namespace reparley
