#include "dsl/printer_inline.hpp"

#include <fmt/format.h>

#include <string>
#include <variant>
#include <vector>

#include "dsl/printer.hpp"
#include "protocols/notation.hpp"
#include "support/overloaded.hpp"

// What is printed on one line: expressions, interceptors and steps.
namespace reparley {
namespace {

/// From the loosest to the tightest.
enum class Binding {
  conditional,
  either,
  both,
  comparison,
  fallback,
  sum,
  product,
  prefix,
  primary
};

Binding binding_of(Operator op) {
  switch (op) {
    case Operator::conditional: return Binding::conditional;
    case Operator::logical_or: return Binding::either;
    case Operator::logical_and: return Binding::both;
    case Operator::otherwise: return Binding::fallback;
    case Operator::add:
    case Operator::subtract: return Binding::sum;
    case Operator::multiply:
    case Operator::divide: return Binding::product;
    case Operator::logical_not:
    case Operator::negate: return Binding::prefix;
    default: return Binding::comparison;
  }
}

Binding binding_of(const Expression& expression) {
  const auto* computation = std::get_if<Computation>(&expression.form);
  return computation != nullptr ? binding_of(computation->op) : Binding::primary;
}

bool is_number(const Expression& expression) {
  const auto* literal = std::get_if<Literal>(&expression.form);
  return literal != nullptr && literal->value.kind() == Json::Kind::number;
}

/// Appends to one string, so that a deep expression is not copied once for each level.
class ExpressionWriter {
 public:
  explicit ExpressionWriter(std::string& text) : text_(text) {}

  void write(const Expression& expression) { std::visit(*this, expression.form); }

  void operator()(const Literal& literal) { text_ += literal.value.text(); }
  void operator()(const Path& path) { text_ += to_text(path); }
  void operator()(const ListExpression& list) { write_all('[', list.elements, ']'); }

  void operator()(const Call& call) {
    text_ += to_text(call.procedure);
    write_all('(', call.arguments, ')');
  }

  void operator()(const ObjectExpression& object) {
    text_ += '{';
    for (std::size_t i = 0; i < object.keys.size(); ++i) {
      text_.append(i > 0 ? ", " : "").append(key_to_text(object.keys[i].text)) += ": ";
      write(object.values[i]);
    }
    text_ += '}';
  }

  void operator()(const Computation& computation) {
    switch (binding_of(computation.op)) {
      case Binding::prefix: return write_prefix(computation.op, computation.operands[0]);
      case Binding::conditional: return write_conditional(computation.operands);
      default: return write_infix(computation.op, computation.operands[0], computation.operands[1]);
    }
  }

 private:
  void write_all(char open, const std::vector<Expression>& expressions, char close) {
    text_ += open;
    for (const Expression& expression : expressions) {
      if (&expression != expressions.data()) text_ += ", ";
      write(expression);
    }
    text_ += close;
  }

  void write_operand(const Expression& operand, bool parenthesised) {
    if (parenthesised) text_ += '(';
    write(operand);
    if (parenthesised) text_ += ')';
  }

  void write_prefix(Operator op, const Expression& operand) {
    const bool reads_as_literal = op == Operator::negate && is_number(operand);
    text_ += to_text(op);
    write_operand(operand, reads_as_literal || binding_of(operand) < Binding::prefix);
  }

  void write_infix(Operator op, const Expression& left, const Expression& right) {
    const Binding own = binding_of(op);
    const bool groups_right = own == Binding::fallback;
    const bool groups_left = !groups_right && own != Binding::comparison;
    write_operand(left, groups_left ? binding_of(left) < own : binding_of(left) <= own);
    text_.append(" ").append(to_text(op)) += ' ';
    write_operand(right, groups_right ? binding_of(right) < own : binding_of(right) <= own);
  }

  void write_conditional(const std::vector<Expression>& operands) {
    write_operand(operands[0], binding_of(operands[0]) == Binding::conditional);
    text_ += " ? ";
    write(operands[1]);
    text_ += " : ";
    write(operands[2]);
  }

  std::string& text_;
};

/// `{ a; b; }`
template <class Item>
std::string block_of(const std::vector<Item>& items, std::string (*item_to_text)(const Item&)) {
  if (items.empty()) return "{}";
  std::string text = "{ ";
  for (const Item& item : items) text.append(item_to_text(item)) += "; ";
  return text + "}";
}

std::string edit_to_text(const Edit& edit) {
  if (!edit.value) return "del " + to_text(edit.target);
  return fmt::format("{} = {}", to_text(edit.target), to_text(*edit.value));
}

std::string operation_to_text(const Operation& operation) {
  return std::visit(
      Overloaded{[](const Emission& emission) {
                   if (emission.edits.empty()) return to_text(emission.passage);
                   return to_text(emission.passage) + " with " +
                          block_of(emission.edits, edit_to_text);
                 },
                 [](const Assignment& assignment) {
                   return fmt::format("set {} = {}", to_text(assignment.variable),
                                      to_text(assignment.value));
                 },
                 [](const Invocation& invocation) { return "call " + to_text(invocation.call); },
                 [](const Failure& failure) {
                   return fmt::format("error {}", Json::string(failure.text).text());
                 }},
      operation);
}

std::string argument_to_text(const Argument& argument) {
  const auto* message = std::get_if<Message>(&argument);
  if (message != nullptr) return fmt::format("{{{}}}", to_text(*message));
  return to_text(std::get<Expression>(argument));
}

}  // namespace

std::string to_text(const Expression& expression) {
  std::string text;
  ExpressionWriter(text).write(expression);
  return text;
}

std::string to_text(const Interceptor& interceptor) {
  if (interceptor.kind == Interceptor::Kind::kill) {
    return fmt::format("kill {};", to_text(interceptor.trigger));
  }
  const std::vector<Operation>& operations = interceptor.operations;
  return fmt::format("on {}{} do {}", to_text(interceptor.trigger),
                     interceptor.condition ? " if " + to_text(*interceptor.condition) : "",
                     operations.size() == 1 ? operation_to_text(operations.front()) + ";"
                                            : block_of(operations, operation_to_text));
}

std::vector<std::string> dsl::arguments_to_text(const Step& step) {
  std::vector<std::string> texts;
  texts.reserve(step.arguments.size() + step.options.size());
  for (const Argument& argument : step.arguments) texts.push_back(argument_to_text(argument));
  for (const Option& option : step.options) {
    texts.push_back(fmt::format("{}: {}", to_text(option.name), argument_to_text(option.value)));
  }
  return texts;
}

std::string to_text(const Step& step) {
  return fmt::format("{}({})", to_text(step.refactoring),
                     fmt::join(dsl::arguments_to_text(step), ", "));
}

}  // namespace reparley
