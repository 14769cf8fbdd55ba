#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "protocols/migration.hpp"
#include "refactorings/draft.hpp"

/// Reads and writes the paths and expressions of the data refactorings.
namespace reparley::library::data {

using Keys = std::span<const std::string>;

/// A path into the body, through members and `[]`.
Path as_place(const Argument& argument);

/// The same, ending in a member.
Path as_field(const Argument& argument);

/// An expression that reads nothing but its message, and calls only procedures that exist.
Expression as_computation(const Argument& argument, const Draft& draft);

Path prefix_of(const Path& path, std::size_t steps);
Path parent_of(const Path& path);
Path operator/(Path path, const Path& rest);
Path operator/(Path path, std::string key);
bool starts_with(const Path& path, const Path& prefix);

/// How many of its steps lead to an element of the innermost list; 0 if it enters none.
std::size_t steps_to_element(const Path& path);

/// The keys of the steps after the first `steps`, which must all be members.
std::vector<std::string> keys_after(const Path& path, std::size_t steps);

Expression value_of(Path path);
Expression constant(Json scalar);
Expression text(std::string_view value);
Expression list_of(std::span<const Json> scalars);
Expression list_of(Keys keys);
Expression call(std::string procedure, std::vector<Expression> arguments);
Expression computed(Operator op, std::vector<Expression> operands);

/// `first & second`, or `second` alone.
Expression both(std::optional<Expression> first, Expression second);

/// Null unless it is a string, a number, `true`, `false` or `null`.
const Json* constant_in(const Expression& expression);

/// `place = procedure(place, arguments…)`
Edit pass_through(const Path& place, std::string procedure, std::vector<Expression> arguments = {});

/// The same edit, where the test holds.
Edit only_if(Expression test, Edit edit);

/// The same edit, where its target is there already.
Edit if_present(Edit edit);

std::span<Expression> parts_of(Expression& expression);

/// Has every path into the body begin at `base`.
void rebase(Expression& expression, const Path& base);

}  // namespace reparley::library::data
