#include "protocols/secrecy.hpp"

#include <algorithm>
#include <utility>

namespace reparley {

bool is_secret(const Type& type) {
  return type.secret ||
         (type.kind == Type::Kind::choice && std::ranges::any_of(type.parts, is_secret));
}

bool holds_secret(const Type& type) {
  return type.secret || std::ranges::any_of(type.fields, holds_secret, &Field::type) ||
         std::ranges::any_of(type.parts, holds_secret);
}

Type unmarked(Type type) {
  type.secret = false;
  for (Field& field : type.fields) field.type = unmarked(std::move(field.type));
  for (Type& part : type.parts) part = unmarked(std::move(part));
  return type;
}

Type derived_from(const Type& source, Type type) {
  if (holds_secret(source) && !holds_secret(type)) type.secret = true;
  return type;
}

}  // namespace reparley
