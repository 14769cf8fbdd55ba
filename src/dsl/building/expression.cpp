#include <utility>

#include "dsl/building/builders.hpp"
#include "dsl/syntax/token.hpp"
#include "protocols/notation.hpp"

namespace reparley::dsl {
namespace {

Operator prefix_operator_from(const Node& node) {
  return node.text() == "-" ? Operator::negate : Operator::logical_not;
}

Operator infix_operator_from(const Node& node) {
  using enum Operator;
  const std::string_view spelling = plain_spelling(node.text());
  for (const Operator op : {logical_or, logical_and, equal, unequal, less, at_most, greater,
                            at_least, otherwise, add, subtract, multiply, divide}) {
    if (spelling == to_text(op)) return op;
  }
  return spelling == "?" ? conditional : in;
}

Computation computation_from(const Node& node) {
  std::vector<Node> parts = node.children();
  const bool prefix = parts.front().kind() == NodeKind::operator_sign;
  const Operator op = prefix ? prefix_operator_from(parts[0]) : infix_operator_from(parts[1]);
  parts.erase(parts.begin() + (prefix ? 0 : 1));
  return {op, each_from(parts, expression_from)};
}

ObjectExpression object_from(const Node& node) {
  ObjectExpression object;
  for (const Node& part : node.children()) {
    if (part.kind() == NodeKind::key) {
      object.keys.push_back(key_from(part));
    } else {
      object.values.push_back(expression_from(part));
    }
  }
  return object;
}

Call call_from(const Node& node) {
  const std::vector<Node> parts = node.children();
  return {name_from(parts.front()), each_from(parts, expression_from, 1)};
}

PathStep path_step_from(const Node& node) {
  switch (node.kind()) {
    case NodeKind::member: return {.kind = PathStep::Kind::member, .key = key_from(node).text};
    case NodeKind::index: return {.kind = PathStep::Kind::element, .index = *index_from(node)};
    default: return {.kind = PathStep::Kind::each};
  }
}

using Form = decltype(Expression::form);

Form list_from(const Node& node) {
  std::vector<Node> parts = node.children();
  if (parts.size() < 2 || parts[1].kind() != NodeKind::iteration) {
    return ListExpression{each_from(parts, expression_from)};
  }
  const std::vector<Node> iteration = parts[1].children();
  parts[1] = iteration[1];
  return Comprehension{name_from(iteration[0]).text, each_from(parts, expression_from)};
}

Form form_from(const Node& node) {
  switch (node.kind()) {
    case NodeKind::path: return path_from(node);
    case NodeKind::list: return list_from(node);
    case NodeKind::object: return object_from(node);
    case NodeKind::computation: return computation_from(node);
    case NodeKind::call: return call_from(node);
    default: return Literal{literal_from(node)};
  }
}

}  // namespace

Path path_from(const Node& node) {
  const std::vector<Node> parts = node.children();
  if (parts.empty()) return {};
  switch (const Node& root = parts.front(); root.kind()) {
    case NodeKind::header:
      return {Path::Root::header, key_from(root).text, each_from(parts, path_step_from, 1)};
    case NodeKind::variable:
      return {Path::Root::variable, name_from(root).text, each_from(parts, path_step_from, 1)};
    default: return {.steps = each_from(parts, path_step_from)};
  }
}

Expression expression_from(const Node& node) { return {form_from(node), node.place()}; }

}  // namespace reparley::dsl
