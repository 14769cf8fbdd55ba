#include "refactorings/data/terms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "protocols/notation.hpp"
#include "protocols/procedures.hpp"
#include "refactorings/arguments.hpp"
#include "support/overloaded.hpp"
#include "support/spelling.hpp"

namespace reparley::library::data {
namespace {

void require_callable(const Call& called, const Draft& draft) {
  const Name& name = called.procedure;
  const Procedure* built_in = find_procedure(name.text);
  const ExternalProcedure* external = find_named(draft.procedures, name.text);
  if (built_in == nullptr && external == nullptr) {
    std::vector<std::string> known = names_in(draft.procedures);
    for (const Procedure& each : procedures()) known.emplace_back(each.name);
    malformed(fmt::format("there is no procedure `{}`", name.text), name.place,
              suggest(name.text, known));
  }
  const std::size_t arity = built_in != nullptr ? built_in->arity : external->parameters.size();
  if (called.arguments.size() != arity) {
    malformed(fmt::format("`{}` takes {}, not {}", name.text, counted(arity, "argument"),
                          called.arguments.size()),
              name.place);
  }
  if (built_in != nullptr && built_in->tests_path() &&
      !std::holds_alternative<Path>(called.arguments[0].form)) {
    malformed(fmt::format("`{}` takes a path", name.text), name.place, "such as has(.amount)");
  }
}

/// `bound` holds the variables of the loops around it.
void require_closed(Expression& expression, std::vector<std::string>& bound, const Draft& draft) {
  if (const auto* called = std::get_if<Call>(&expression.form)) require_callable(*called, draft);
  const auto* path = std::get_if<Path>(&expression.form);
  if (path != nullptr && path->root == Path::Root::variable &&
      std::ranges::count(bound, path->name) == 0) {
    malformed(fmt::format("there is no variable `{}`", path->name), expression.place,
              fmt::format(R"(did you mean `.{0}` or `"{0}"`?)", path->name));
  }
  const auto* loop = std::get_if<Comprehension>(&expression.form);
  for (Expression& part : parts_of(expression)) {
    const bool in_loop = loop != nullptr && &part != &loop->parts[1];
    if (in_loop) bound.push_back(loop->variable);
    require_closed(part, bound, draft);
    if (in_loop) bound.pop_back();
  }
}

}  // namespace

Path as_place(const Argument& argument) {
  Path path = as_path(argument);
  if (path.root != Path::Root::body) {
    malformed("expected a field of the body here", place_of(argument), "such as .amount");
  }
  if (std::ranges::count(path.steps, PathStep::Kind::element, &PathStep::kind) > 0) {
    malformed("a list's elements are all of one type, so a step cannot change just one",
              place_of(argument), "write `[]` for all of them");
  }
  if (path.steps.size() > Json::default_max_depth) {
    malformed("no message is nested as deep as this path", place_of(argument));
  }
  return path;
}

Path as_field(const Argument& argument) {
  Path path = as_place(argument);
  if (steps_to_element(path) == path.steps.size()) {
    malformed(fmt::format("`{}` does not end in a field's name", to_text(path)),
              place_of(argument));
  }
  return path;
}

Expression as_computation(const Argument& argument, const Draft& draft) {
  Expression value = as_expression(argument);
  std::vector<std::string> bound;
  require_closed(value, bound, draft);
  return value;
}

Path prefix_of(const Path& path, std::size_t steps) {
  Path prefix = path;
  prefix.steps.resize(steps);
  return prefix;
}

Path parent_of(const Path& path) { return prefix_of(path, path.steps.size() - 1); }

Path operator/(Path path, const Path& rest) {
  path.steps.insert(path.steps.end(), rest.steps.begin(), rest.steps.end());
  return path;
}

Path operator/(Path path, std::string key) {
  path.steps.push_back({.key = std::move(key)});
  return path;
}

bool starts_with(const Path& path, const Path& prefix) {
  return std::ranges::mismatch(path.steps, prefix.steps).in2 == prefix.steps.end();
}

std::size_t steps_to_element(const Path& path) {
  std::size_t steps = path.steps.size();
  while (steps > 0 && path.steps[steps - 1].kind == PathStep::Kind::member) --steps;
  return steps;
}

std::vector<std::string> keys_after(const Path& path, std::size_t steps) {
  std::vector<std::string> keys;
  keys.reserve(path.steps.size() - steps);
  for (std::size_t i = steps; i < path.steps.size(); ++i) keys.push_back(path.steps[i].key);
  return keys;
}

Expression value_of(Path path) { return {std::move(path)}; }

Expression constant(Json scalar) { return {Literal{std::move(scalar)}}; }

Expression text(std::string_view value) { return constant(Json::string(value)); }

Expression list_of(std::span<const Json> scalars) {
  ListExpression list;
  list.elements.reserve(scalars.size());
  for (const Json& scalar : scalars) list.elements.push_back(constant(scalar));
  return {std::move(list)};
}

Expression list_of(Keys keys) {
  std::vector<Json> strings(keys.size());
  std::ranges::transform(keys, strings.begin(), Json::string);
  return list_of(strings);
}

Expression call(std::string procedure, std::vector<Expression> arguments) {
  return {Call{{std::move(procedure)}, std::move(arguments)}};
}

Expression computed(Operator op, std::vector<Expression> operands) {
  return {Computation{op, std::move(operands)}};
}

Expression both(std::optional<Expression> first, Expression second) {
  return first ? computed(Operator::logical_and, {std::move(*first), std::move(second)}) : second;
}

const Json* constant_in(const Expression& expression) {
  const auto* literal = std::get_if<Literal>(&expression.form);
  return literal != nullptr ? &literal->value : nullptr;
}

Edit pass_through(const Path& place, std::string procedure, std::vector<Expression> arguments) {
  arguments.insert(arguments.begin(), value_of(place));
  return {place, call(std::move(procedure), std::move(arguments))};
}

Edit only_if(Expression test, Edit edit) {
  edit.value = computed(Operator::conditional,
                        {std::move(test), std::move(*edit.value), value_of(edit.target)});
  return edit;
}

Edit if_present(Edit edit) {
  Expression test = call("has", {value_of(edit.target)});
  return only_if(std::move(test), std::move(edit));
}

std::span<Expression> parts_of(Expression& expression) {
  using Parts = std::span<Expression>;
  return std::visit(Overloaded{[](ListExpression& list) { return Parts(list.elements); },
                               [](ObjectExpression& object) { return Parts(object.values); },
                               [](Computation& each) { return Parts(each.operands); },
                               [](Call& each) { return Parts(each.arguments); },
                               [](Comprehension& loop) { return Parts(loop.parts); },
                               [](auto& /*leaf*/) { return Parts(); }},
                    expression.form);
}

void rebase(Expression& expression, const Path& base) {
  auto* path = std::get_if<Path>(&expression.form);
  if (path != nullptr && path->root == Path::Root::body) *path = base / *path;
  for (Expression& part : parts_of(expression)) rebase(part, base);
}

}  // namespace reparley::library::data
