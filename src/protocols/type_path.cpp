#include "protocols/type_path.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "protocols/notation.hpp"
#include "support/spelling.hpp"

namespace reparley {
namespace {

/// `Subject` is `Type`, const or not.
template <class Subject>
void add_alternatives(Subject& type, std::vector<Subject*>& found) {
  if (type.kind != Type::Kind::choice) return found.push_back(&type);
  for (Subject& part : type.parts) add_alternatives(part, found);
}

Type* step_into(Type& type, const PathStep& step) {
  if (step.kind != PathStep::Kind::member) {
    return type.kind == Type::Kind::list ? &type.parts.front() : nullptr;
  }
  Field* field = find_named(type.fields, step.key);
  return field != nullptr ? &field->type : nullptr;
}

bool may_hide(const Type& type, const PathStep& step) {
  return step.kind == PathStep::Kind::member ? is_opaque(type) : type.kind == Type::Kind::any;
}

/// The last of `steps` leads nowhere from any of `holders`.
Diagnostic dead_end(const std::vector<Type*>& holders, std::span<const PathStep> steps) {
  Path path{.steps = {steps.begin(), steps.end()}};
  Diagnostic fault{.message = fmt::format("`{}` is not declared", to_text(path))};
  path.steps.pop_back();
  std::vector<std::string> keys;
  for (const Type* holder : holders) {
    std::ranges::copy(names_in(holder->fields), std::back_inserter(keys));
  }
  if (steps.back().kind == PathStep::Kind::member && !keys.empty()) {
    fault.fix = suggest(steps.back().key, keys);
  } else {
    fault.fix = fmt::format("`{}` is `{}`", to_text(path), to_text(*holders.front()));
  }
  return fault;
}

}  // namespace

Type body_type(const std::vector<Field>& fields) {
  return {.kind = fields.empty() ? Type::Kind::any : Type::Kind::object, .fields = fields};
}

bool is_opaque(const Type& type) {
  return type.kind == Type::Kind::any || (type.kind == Type::Kind::object && type.fields.empty());
}

std::vector<Type*> alternatives_of(Type& type) {
  std::vector<Type*> found;
  add_alternatives(type, found);
  return found;
}

std::vector<const Type*> alternatives_of(const Type& type) {
  std::vector<const Type*> found;
  add_alternatives(type, found);
  return found;
}

Result<std::vector<Type*>, Diagnostic> types_at(Type& root, std::span<const PathStep> steps) {
  std::vector<Type*> reached{&root};
  for (std::size_t i = 0; i < steps.size() && !reached.empty(); ++i) {
    std::vector<Type*> holders;
    for (Type* type : reached) add_alternatives(*type, holders);
    reached.clear();
    for (Type* holder : holders) {
      if (Type* inner = step_into(*holder, steps[i])) reached.push_back(inner);
    }
    const auto hides = [&](const Type* holder) { return may_hide(*holder, steps[i]); };
    if (reached.empty() && std::ranges::none_of(holders, hides)) {
      return dead_end(holders, steps.first(i + 1));
    }
  }
  return reached;
}

}  // namespace reparley
