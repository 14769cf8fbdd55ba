#include "protocols/operators.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "protocols/decimal.hpp"
#include "protocols/notation.hpp"
#include "protocols/unknown.hpp"

namespace reparley {
namespace {

bool both(Json::Kind kind, const Value& a, const Value& b) {
  return a && b && a->kind() == kind && b->kind() == kind;
}

Error mismatch(Operator op, const Value& a, const Value& b) {
  return {"bad-field", fmt::format("`{}` cannot be used where the left side is {} and the right {}",
                                   to_text(op), describe(a), describe(b))};
}

bool equal(const Value& a, const Value& b) { return a && b ? same_value(*a, *b) : !a && !b; }

/// What is absent is neither less nor more than anything. But `"5000" > 1000` is an error and not
/// false, or a string would slip past a rule about large amounts.
Result<Value> order(Operator op, const Value& a, const Value& b) {
  if (!a || !b) return Json::boolean(false);
  if (!both(Json::Kind::number, a, b) && !both(Json::Kind::string, a, b)) return mismatch(op, a, b);
  const std::strong_ordering order = a->kind() == Json::Kind::number
                                         ? decimal::compare(*a, *b)
                                         : *a->as_string() <=> *b->as_string();
  if (std::is_eq(order)) return Json::boolean(op == Operator::at_most || op == Operator::at_least);
  return Json::boolean(std::is_lt(order) == (op == Operator::less || op == Operator::at_most));
}

Result<Value> membership(const Value& item, const Value& whole) {
  if (!item || !whole) return Json::boolean(false);
  if (whole->kind() == Json::Kind::list) {
    const auto matches = [&](const Json& element) { return same_value(*item, element); };
    return Json::boolean(std::ranges::any_of(whole->elements(), matches));
  }
  const auto text = item->as_string();
  if (text && whole->kind() == Json::Kind::object)
    return Json::boolean(whole->find(*text).has_value());
  if (text && whole->kind() == Json::Kind::string) {
    return Json::boolean(whole->as_string()->find(*text) != std::string::npos);
  }
  return mismatch(Operator::in, item, whole);
}

/// Joins the texts, so that escapes and numbers keep their spelling.
Json concatenation(const Json& a, const Json& b) {
  if (a.kind() == Json::Kind::list && a.elements().empty()) return b;
  if (b.kind() == Json::Kind::list && b.elements().empty()) return a;
  return Json::trusted(fmt::format("{}{}{}", a.text().substr(0, a.text().size() - 1),
                                   a.kind() == Json::Kind::list ? "," : "", b.text().substr(1)));
}

Result<Json> arithmetic(Operator op, const Value& a, const Value& b) {
  if (op == Operator::add && (both(Json::Kind::string, a, b) || both(Json::Kind::list, a, b)))
    return concatenation(*a, *b);
  if (!both(Json::Kind::number, a, b)) return mismatch(op, a, b);
  switch (op) {
    case Operator::add: return decimal::add(*a, *b);
    case Operator::multiply: return decimal::multiply(*a, *b);
    case Operator::divide: return decimal::divide(*a, *b);
    default: return decimal::subtract(*a, *b);
  }
}

Result<Json> negative(const Value& operand) {
  if (operand && operand->kind() == Json::Kind::number)
    return decimal::subtract(Json::integer(0), *operand);
  return Error{"bad-field",
               fmt::format("`-` needs a number, but its operand is {}", describe(operand))};
}

bool differ_in_kind(const Value& a, const Value& b) {
  const auto left = a ? unknown::kind_of(*a) : std::nullopt;
  const auto right = b ? unknown::kind_of(*b) : std::nullopt;
  return left && right && left != right;
}

/// The result is unknown, but operands of the wrong kinds fail whatever their values are.
Result<Value> with_unknowns(Operator op, std::span<const Value> operands) {
  if (op == Operator::equal || op == Operator::unequal) {
    return differ_in_kind(operands[0], operands[1]) ? Json::boolean(op == Operator::unequal)
                                                    : unknown::value();
  }
  if (op == Operator::in) return unknown::value();
  std::vector<Value> samples;
  for (const Value& operand : operands) {
    const auto kind = operand ? unknown::kind_of(*operand) : std::nullopt;
    if (operand && kind != Json::Kind::string && kind != Json::Kind::number &&
        unknown::occurs_in(*operand))
      return unknown::value();
    samples.push_back(kind == Json::Kind::number
                          ? Json::integer(1)
                          : (kind == Json::Kind::string ? Json::string("") : operand));
  }
  auto sample = compute(op, samples);
  return sample ? unknown::value() : std::move(sample);
}

}  // namespace

Result<Value> compute(Operator op, std::span<const Value> operands) {
  if (any_unknown(operands)) return with_unknowns(op, operands);
  const Value& a = operands.front();
  const Value& b = operands.back();
  switch (op) {
    case Operator::equal: return Json::boolean(equal(a, b));
    case Operator::unequal: return Json::boolean(!equal(a, b));
    case Operator::less:
    case Operator::at_most:
    case Operator::greater:
    case Operator::at_least: return order(op, a, b);
    case Operator::in: return membership(a, b);
    case Operator::negate: return as_value(negative(a));
    default: return as_value(arithmetic(op, a, b));
  }
}

}  // namespace reparley
