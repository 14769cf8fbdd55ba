#include "refactorings/protocol/phrases.hpp"

#include <utility>

#include "protocols/traversal.hpp"

namespace reparley::phrases {

Path body() { return {}; }

Path field(const std::string& key) { return {.steps = {{.key = key}}}; }

Path variable(const std::string& name) { return {Path::Root::variable, name}; }

Path variable(const std::string& name, const std::string& key) {
  return {Path::Root::variable, name, {{.key = key}}};
}

Expression value_of(Path path) { return {std::move(path)}; }

Expression value_of(Json json) { return {Literal{std::move(json)}}; }

Expression computed(Operator op, Expression left, Expression right) {
  return {Computation{op, {std::move(left), std::move(right)}}};
}

Expression row_of(Operator op, std::vector<Expression> operands) {
  Expression row = std::move(operands.front());
  for (std::size_t i = 1; i < operands.size(); ++i) {
    row = computed(op, std::move(row), std::move(operands[i]));
  }
  return row;
}

Edit with_room_for(const std::vector<std::string>& keys, Path object) {
  if (keys.empty()) return {body(), value_of(std::move(object))};
  ListExpression names;
  names.elements.reserve(keys.size());
  for (const std::string& key : keys) names.elements.push_back(value_of(Json::string(key)));
  return {body(), Expression{Call{{"vacant"}, {value_of(std::move(object)), {std::move(names)}}}}};
}

std::set<std::string> keys_read_by(const Expression& expression) {
  std::set<std::string> keys;
  for_each_part(expression, [&](const Expression& part) {
    const auto* path = std::get_if<Path>(&part.form);
    if (path == nullptr) return;
    const bool is_member = path->root == Path::Root::body && !path->steps.empty();
    keys.insert(is_member ? path->steps.front().key : "");
  });
  return keys;
}

}  // namespace reparley::phrases
