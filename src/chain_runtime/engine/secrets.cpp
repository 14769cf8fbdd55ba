#include "chain_runtime/engine/secrets.hpp"

#include <algorithm>
#include <vector>

#include "protocols/secrecy.hpp"
#include "protocols/type_path.hpp"
#include "support/json_builder.hpp"

namespace reparley {
namespace {

using Types = std::vector<const Type*>;

Types types_of_member(const Types& holders, const std::string& key) {
  Types inner;
  for (const Type* holder : holders) {
    for (const Type* alternative : alternatives_of(*holder)) {
      if (const Field* field = find_named(alternative->fields, key)) inner.push_back(&field->type);
    }
  }
  return inner;
}

Types types_of_element(const Types& holders) {
  Types inner;
  for (const Type* holder : holders) {
    for (const Type* alternative : alternatives_of(*holder)) {
      if (alternative->kind == Type::Kind::list) inner.push_back(&alternative->parts.front());
    }
  }
  return inner;
}

/// Whether one of the types says more of such a value than `any` does.
bool describes(const Types& types, const Json& value) {
  const auto is_alike = [&](const Type* type) {
    switch (type->kind) {
      case Type::Kind::string: return value.kind() == Json::Kind::string;
      case Type::Kind::number: return value.kind() == Json::Kind::number;
      case Type::Kind::boolean: return value.kind() == Json::Kind::boolean;
      case Type::Kind::literal: return same_value(value, type->literal);
      case Type::Kind::object: return value.kind() == Json::Kind::object && !is_opaque(*type);
      case Type::Kind::list: return value.kind() == Json::Kind::list;
      default: return false;
    }
  };
  return std::ranges::any_of(types, [&](const Type* type) {
    return std::ranges::any_of(alternatives_of(*type), is_alike);
  });
}

/// What is declared for one place in a body.
struct Declared {
  Types here;      ///< By the body's own message.
  Types anywhere;  ///< By every message, since a chain passes bodies on under other names.

  /// In a body that does not fit, any value may be in another's place.
  bool body_fits = false;

  Declared member(const std::string& key) const {
    return {types_of_member(here, key), types_of_member(anywhere, key), body_fits};
  }

  Declared element() const {
    return {types_of_element(here), types_of_element(anywhere), body_fits};
  }
};

Json shown(const Json& value, const Declared& declared);

Json shown_members(const Json& object, const Declared& declared) {
  ObjectBuilder out;
  for (const auto& [key, value] : object.members())
    out.add(key, shown(value, declared.member(key)));
  return out.build();
}

Json shown(const Json& value, const Declared& declared) {
  const auto is_marked = [](const Type* type) { return is_secret(*type); };
  if (std::ranges::any_of(declared.anywhere, is_marked) || !describes(declared.here, value)) {
    return Json::string(in_place_of_secret);
  }
  if (value.kind() == Json::Kind::object) return shown_members(value, declared);
  if (value.kind() != Json::Kind::list) {
    return declared.body_fits ? value : Json::string(in_place_of_secret);
  }
  const Declared of_element = declared.element();
  std::vector<Json> elements = value.elements();
  for (Json& element : elements) element = shown(element, of_element);
  return Json::list(elements);
}

}  // namespace

Json shown_body(const Program& program, const MessageRule* message, const Json& body) {
  if (program.secret_bodies().empty()) return body;
  if (message == nullptr || body.kind() != Json::Kind::object) {
    return Json::string(in_place_of_secret);
  }
  const Type own = body_type(message->declared->fields);
  Declared declared{.here = {&own}, .body_fits = static_cast<bool>(check_body(own.fields, body))};
  for (const Type& each : program.secret_bodies()) declared.anywhere.push_back(&each);
  return shown_members(body, declared);
}

}  // namespace reparley
