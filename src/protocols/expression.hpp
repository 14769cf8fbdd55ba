#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "protocols/name.hpp"
#include "support/json.hpp"

namespace reparley {

struct PathStep {
  enum class Kind {
    member,   ///< `.key`
    element,  ///< `[index]`, counted from the end if negative
    each,     ///< `[]`
  };

  Kind kind = Kind::member;
  std::string key;
  std::int64_t index = 0;

  bool operator==(const PathStep&) const = default;
};

struct Path {
  enum class Root {
    body,      ///< `.`
    header,    ///< `@name`
    variable,  ///< `name`
  };

  Root root = Root::body;
  std::string name;  ///< Of the header or variable.
  std::vector<PathStep> steps;

  bool operator==(const Path&) const = default;
};

/// From the loosest binding to the tightest; operators on one line bind alike.
enum class Operator {
  // clang-format off
  conditional,  // a ? b : c
  logical_or,
  logical_and,
  equal, unequal, less, at_most, greater, at_least, in,
  otherwise,  // a ?? b
  add, subtract,
  multiply, divide,
  logical_not, negate,
  // clang-format on
};

struct Expression;

/// A string, a number, `true`, `false` or `null`, spelled as it was written.
struct Literal {
  Json value;

  bool operator==(const Literal&) const = default;
};

struct ListExpression {
  std::vector<Expression> elements;

  bool operator==(const ListExpression& other) const;
};

struct ObjectExpression {
  std::vector<Name> keys;
  std::vector<Expression> values;  ///< One for each key.

  bool operator==(const ObjectExpression& other) const;
};

/// An operator with its one, two or three operands.
struct Computation {
  Operator op = Operator::equal;
  std::vector<Expression> operands;

  bool operator==(const Computation& other) const;
};

/// A call of a procedure. `has(path)` is one too.
struct Call {
  Name procedure;
  std::vector<Expression> arguments;

  bool operator==(const Call& other) const;
};

/// `[value for variable in list if condition]`
struct Comprehension {
  std::string variable;
  std::vector<Expression> parts;  ///< The value, the list, and the condition if there is one.

  bool operator==(const Comprehension& other) const;
};

struct Expression {
  std::variant<Literal, Path, ListExpression, ObjectExpression, Computation, Call, Comprehension>
      form;
  Place place;

  bool operator==(const Expression&) const = default;
};

inline bool ListExpression::operator==(const ListExpression&) const = default;
inline bool ObjectExpression::operator==(const ObjectExpression&) const = default;
inline bool Computation::operator==(const Computation&) const = default;
inline bool Comprehension::operator==(const Comprehension&) const = default;
inline bool Call::operator==(const Call&) const = default;

}  // namespace reparley
