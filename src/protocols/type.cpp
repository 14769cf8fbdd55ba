#include "protocols/type.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "protocols/notation.hpp"
#include "protocols/secrecy.hpp"
#include "protocols/type_path.hpp"
#include "protocols/unknown.hpp"
#include "protocols/value.hpp"

namespace reparley {
namespace {

/// What is wrong, and where. The path grows at its front as the search unwinds.
struct Fault {
  std::string path;
  std::string problem;
  bool missing = false;
};

using Verdict = std::optional<Fault>;

Fault inside(std::string_view step, Fault fault) {
  fault.path.insert(0, step);
  return fault;
}

std::string step_to(const Field& field) { return "." + key_to_text(field.name.text); }

Verdict find_fault(const Type& type, const Json& value);

Verdict find_fault(const std::vector<Field>& fields, const Json& object) {
  for (const Field& field : fields) {
    const Value value = member_of(object, field.name.text);
    if (!field.optional && (!value || unknown::may_be_absent(*value))) {
      return Fault{step_to(field), value ? "may be missing" : "is missing", true};
    }
    if (auto fault = value ? find_fault(field.type, *value) : std::nullopt) {
      return inside(step_to(field), *fault);
    }
  }
  return std::nullopt;
}

Verdict find_fault_in_list(const Type& element_type, const Json& list) {
  const std::vector<Json> elements = list.elements();
  for (std::size_t i = 0; i < elements.size(); ++i) {
    if (auto fault = find_fault(element_type, elements[i])) {
      return inside(fmt::format("[{}]", i), *fault);
    }
  }
  return std::nullopt;
}

/// Whether the value is of the type's kind, whatever it holds inside.
bool has_outline(const Type& type, const Json& value) {
  const auto kind = unknown::kind_of(value);
  if (!kind) return true;
  switch (type.kind) {
    case Type::Kind::any: return true;
    case Type::Kind::string: return kind == Json::Kind::string;
    case Type::Kind::number: return kind == Json::Kind::number;
    case Type::Kind::boolean: return kind == Json::Kind::boolean;
    case Type::Kind::literal:
      return unknown::is_unknown(value) ? kind == type.literal.kind()
                                        : same_value(type.literal, value);
    case Type::Kind::object: return value.kind() == Json::Kind::object;
    case Type::Kind::list: return value.kind() == Json::Kind::list;
    case Type::Kind::choice:
      return std::ranges::any_of(type.parts, [&](auto& part) { return !find_fault(part, value); });
  }
  return false;
}

Verdict find_fault(const Type& type, const Json& value) {
  if (!has_outline(type, value)) {
    // Where only one alternative is of the value's kind, its fault says more than "none fits".
    const auto is_alike = [&](const Type& part) { return has_outline(part, value); };
    if (type.kind == Type::Kind::choice && std::ranges::count_if(type.parts, is_alike) == 1) {
      return find_fault(*std::ranges::find_if(type.parts, is_alike), value);
    }
    return Fault{"", fmt::format("is {} that does not fit `{}`", describe(value), to_text(type))};
  }
  if (unknown::is_unknown(value)) return std::nullopt;
  if (type.kind == Type::Kind::object) return find_fault(type.fields, value);
  if (type.kind == Type::Kind::list) return find_fault_in_list(type.parts.front(), value);
  return std::nullopt;
}

Verdict find_gap(const Type& needed, const Type& given);

/// An optional field that is not declared where it comes from is taken to be absent.
Verdict find_gap(const std::vector<Field>& needed, const std::vector<Field>& given) {
  std::unordered_map<std::string_view, const Field*> sources;
  for (const Field& field : given) sources.emplace(field.name.text, &field);
  for (const Field& field : needed) {
    const Field* source = sources[field.name.text];
    if (!field.optional && (source == nullptr || source->optional)) {
      return Fault{step_to(field), source != nullptr ? "may be absent" : "is not declared"};
    }
    if (auto gap = source != nullptr ? find_gap(field.type, source->type) : std::nullopt) {
      return inside(step_to(field), *gap);
    }
  }
  return std::nullopt;
}

bool covers_outline(const Type& needed, const Type& given) {
  const auto covers = [](const Type& wide, const Type& narrow) { return !find_gap(wide, narrow); };
  if (needed.kind == Type::Kind::any) return true;
  if (given.kind == Type::Kind::literal) return !find_fault(needed, given.literal);
  if (given.kind == Type::Kind::choice) {
    return std::ranges::all_of(given.parts, [&](auto& part) { return covers(needed, part); });
  }
  if (needed.kind == Type::Kind::choice) {
    return std::ranges::any_of(needed.parts, [&](auto& part) { return covers(part, given); });
  }
  return needed.kind == given.kind;
}

bool would_expose(const Type& needed, const Type& given) {
  return (is_secret(given) || (needed.kind == Type::Kind::any && holds_secret(given))) &&
         !holds_secret(needed);
}

Verdict find_gap(const Type& needed, const Type& given) {
  if (is_secret(needed) && holds_secret(given)) return find_gap(needed, unmarked(given));
  if (would_expose(needed, given) || !covers_outline(needed, given)) {
    return Fault{"", fmt::format("is `{}`, not `{}`", to_text(given), to_text(needed))};
  }
  if (needed.kind != given.kind) return std::nullopt;
  if (needed.kind == Type::Kind::object) return find_gap(needed.fields, given.fields);
  const auto gap =
      needed.kind == Type::Kind::list ? find_gap(needed.parts[0], given.parts[0]) : std::nullopt;
  return gap ? std::optional(inside("[]", *gap)) : std::nullopt;
}

void put_in_order(Type& type) {
  if (is_secret(type)) {
    type = unmarked(std::move(type));
    put_in_order(type);
    type.secret = true;
    return;
  }
  type.alias.reset();
  type.fields = in_canonical_order(std::move(type.fields));
  std::ranges::for_each(type.parts, put_in_order);
  if (type.kind != Type::Kind::choice) return;
  std::vector<Type> parts;
  for (const Type* alternative : alternatives_of(type)) parts.push_back(*alternative);
  type.parts = std::move(parts);
  std::ranges::sort(type.parts, {}, [](const Type& part) { return to_text(part); });
}

}  // namespace

bool Type::operator==(const Type&) const = default;

Status check_body(const std::vector<Field>& fields, const Json& body) {
  if (fields.empty()) return {};
  if (body.kind() != Json::Kind::object && !unknown::is_unknown(body)) {
    return Error{"bad-field", fmt::format("the body is {}, not an object", describe(body))};
  }
  if (const auto fault = find_fault(fields, body)) {
    return Error{"bad-field", fmt::format("`{}` {}", fault->path, fault->problem)};
  }
  return {};
}

bool lacks_field(const std::vector<Field>& fields, const Json& body) {
  return find_fault(fields, body).value_or(Fault{}).missing;
}

std::optional<std::string> find_unsupplied(const std::vector<Field>& needed,
                                           const std::vector<Field>& given) {
  const auto gap = find_gap(needed, given);
  return gap ? std::optional(fmt::format("`{}` {}", gap->path, gap->problem)) : std::nullopt;
}

std::vector<Field> in_canonical_order(std::vector<Field> fields) {
  for (Field& field : fields) put_in_order(field.type);
  std::ranges::sort(fields, {}, &Field::name);
  return fields;
}

}  // namespace reparley
