#include "refactorings/data/field_types.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "protocols/notation.hpp"
#include "protocols/secrecy.hpp"
#include "protocols/type_path.hpp"
#include "refactorings/arguments.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::data {
namespace {

using enum Type::Kind;

void add_new_alternatives(const Type& type, std::vector<Type>& parts, std::set<std::string>& seen) {
  if (type.kind == choice && !type.alias) {
    for (const Type& part : type.parts) add_new_alternatives(part, parts, seen);
    return;
  }
  Type alternative = type;
  alternative.secret = false;
  if (seen.insert(to_text(alternative)).second) parts.push_back(std::move(alternative));
}

struct NamesWithin {
  explicit NamesWithin(const Type& type) { add(type); }

  void add(const Type& type) {
    if (type.alias) aliases.insert(*type.alias);
    former.insert(type.former.names.begin(), type.former.names.end());
    for (const Field& field : type.fields) add(field.type);
    for (const Type& part : type.parts) add(part);
  }

  std::set<Name> aliases;
  std::set<Name> former;
};

void note_lost_names(const NamesWithin& before, Type& successor) {
  const NamesWithin after(successor);
  std::set<Name> lost = before.former;
  std::ranges::set_difference(before.aliases, after.aliases, std::inserter(lost, lost.end()));
  std::ranges::set_difference(lost, after.former, std::back_inserter(successor.former.names));
}

void require_room_in(const Field& holder) {
  if (holder.type.kind != object) {
    refuse(fmt::format("`{}` is `{}`, so a field cannot be put in it", holder.name.text,
                       to_text(holder.type)));
  }
  if (holder.optional && has_required_field(holder.type)) {
    refuse(fmt::format("`{}` may be absent, and cannot be made without its required fields",
                       holder.name.text));
  }
}

}  // namespace

std::optional<Type> type_in(const Argument* option) {
  if (option == nullptr) return std::nullopt;
  if (const auto* type = std::get_if<Type>(option)) return *type;
  malformed("expected a type here", place_of(*option));
}

Type literal_type(Json value) { return {.kind = literal, .literal = std::move(value)}; }

Type object_type(std::vector<Field> fields) {
  return {.kind = object, .fields = std::move(fields)};
}

Type choice_of(const std::vector<Type>& types) {
  Type all{.kind = choice};
  std::set<std::string> seen;
  for (const Type& type : types) add_new_alternatives(type, all.parts, seen);
  if (all.parts.empty()) return {};
  NamesWithin before(types.front());
  for (const Type& type : types) before.add(type);
  Type one = std::move(all.parts.size() == 1 ? all.parts.front() : all);
  one.secret = std::ranges::any_of(types, is_secret);
  note_lost_names(before, one);
  return one;
}

bool fits(const Json& value, const Type& type) {
  return static_cast<bool>(
      check_body({{.name = {"value"}, .type = type}}, Json::empty_object().with("value", value)));
}

void require_fit(const Expression& value, const Type& type) {
  const Json* known = constant_in(value);
  if (known == nullptr || fits(*known, type)) return;
  refuse(fmt::format("`{}` does not fit `{}`", known->text(), to_text(type)), "", value.place);
}

std::vector<Json> literals_of(const Type& type) {
  std::vector<Json> values;
  for (const Type* alternative : alternatives_of(type)) {
    if (alternative->kind != literal) return {};
    values.push_back(alternative->literal);
  }
  return values;
}

bool is_null(const Type* type) { return type->kind == literal && type->literal == Json(); }

bool has_required_field(const Type& object) {
  return !std::ranges::all_of(object.fields, &Field::optional);
}

std::vector<Type*> objects_among(const std::vector<Type*>& types) {
  std::vector<Type*> objects;
  for (Type* type : types) {
    for (Type* alternative : alternatives_of(*type)) {
      if (alternative->kind == object) objects.push_back(alternative);
    }
  }
  return objects;
}

void erase_field(Type& object, const std::string& key) {
  std::erase_if(object.fields, [&](const Field& field) { return field.name.text == key; });
}

void declare_field(Type& object, Keys keys, Field field) {
  Field* there = find_named(object.fields, keys[0]);
  if (keys.size() == 1) {
    if (there != nullptr) refuse(fmt::format("there is already a field `{}`", keys[0]));
    field.name = {keys[0]};
    object.fields.push_back(std::move(field));
    return;
  }
  if (there == nullptr)
    there = &object.fields.emplace_back(Field{{keys[0]}, object_type({}), true});
  require_room_in(*there);
  there->optional = there->optional && field.optional;
  declare_field(there->type, keys.subspan(1), std::move(field));
}

bool same_content(const Type& a, const Type& b) {
  return a.kind == b.kind && a.literal == b.literal && a.fields == b.fields && a.parts == b.parts;
}

void succeed(Type& place, Type successor) {
  note_lost_names(NamesWithin(place), successor);
  place = std::move(successor);
}

void update_aliases(Type& type, const std::vector<TypeDeclaration>& declarations) {
  const auto is_declared_as = [&](const Name& name) {
    const TypeDeclaration* declaration = find_named(declarations, name.text);
    return declaration != nullptr && same_content(type, declaration->type);
  };
  if (type.alias && is_declared_as(*type.alias)) return;
  if (type.alias) type.former.names.push_back(*std::exchange(type.alias, std::nullopt));
  for (Field& field : type.fields) update_aliases(field.type, declarations);
  for (Type& part : type.parts) update_aliases(part, declarations);
  std::vector<Name>& former = type.former.names;
  if (const auto regained = std::ranges::find_if(former, is_declared_as);
      regained != former.end()) {
    type.alias = *regained;
    former.erase(regained);
  } else if (type.kind == choice) {
    type = choice_of({type});
  }
}

}  // namespace reparley::library::data
