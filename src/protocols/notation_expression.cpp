#include <string>
#include <variant>
#include <vector>

#include "protocols/notation.hpp"

// Expressions, with no more parentheses than it takes to read them back.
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

  void operator()(const Comprehension& loop) {
    text_ += '[';
    write(loop.parts[0]);
    text_.append(" for ").append(to_text(Name{loop.variable})) += " in ";
    write(loop.parts[1]);
    if (loop.parts.size() > 2) {
      text_ += " if ";
      write(loop.parts[2]);
    }
    text_ += ']';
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

}  // namespace

std::string to_text(const Expression& expression) {
  std::string text;
  ExpressionWriter(text).write(expression);
  return text;
}

}  // namespace reparley
