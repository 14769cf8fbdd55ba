#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocols/name.hpp"
#include "support/json.hpp"
#include "support/result.hpp"

namespace reparley {

struct Field;

/// The named types that a place had until a step changed it alone. No part of a type's value.
struct FormerNames {
  std::vector<Name> names;

  bool operator==(const FormerNames& /*other*/) const { return true; }
};

/// What a field may hold.
struct Type {
  enum class Kind { any, string, number, boolean, literal, object, list, choice };

  Kind kind = Kind::any;
  Json literal;               ///< Of a literal: a string, a number, `true`, `false` or `null`.
  std::vector<Field> fields;  ///< Of an object, which may hold others too.
  std::vector<Type> parts;    ///< A list's one element type, or a choice's two or more.

  /// The name that it was written as. The migration runner fills in the rest from its declaration.
  std::optional<Name> alias;
  FormerNames former;

  /// Written `secret T`: no log, error or listing shows the value. See `protocols/secrecy.hpp`.
  bool secret = false;

  bool operator==(const Type& other) const;
};

struct Field {
  Name name;
  Type type;
  bool optional = false;

  bool operator==(const Field&) const = default;
};

/// `type Money = {amount: number, currency: string}`
struct TypeDeclaration {
  Name name;
  Type type;

  bool operator==(const TypeDeclaration&) const = default;
};

/// Checks a message's body against its declared fields. With none, any body passes.
/// Fails with `bad-field`.
Status check_body(const std::vector<Field>& fields, const Json& body);

/// Whether `check_body` fails because a required field is missing, or may be.
bool lacks_field(const std::vector<Field>& fields, const Json& body);

/// Why a body that has the fields `given` may fail those `needed`, if it may. A secret needs a
/// field that is marked too.
std::optional<std::string> find_unsupplied(const std::vector<Field>& needed,
                                           const std::vector<Field>& given);

/// The same fields, with members and choices in one fixed order.
std::vector<Field> in_canonical_order(std::vector<Field> fields);

}  // namespace reparley
