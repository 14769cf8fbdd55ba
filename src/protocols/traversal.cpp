#include "protocols/traversal.hpp"

#include <span>

#include "support/overloaded.hpp"

namespace reparley {
namespace {

using Parts = std::span<const Expression>;

Parts parts_of(const Expression& expression) {
  return std::visit(Overloaded{[](const ListExpression& list) { return Parts(list.elements); },
                               [](const ObjectExpression& object) { return Parts(object.values); },
                               [](const Computation& each) { return Parts(each.operands); },
                               [](const Call& call) { return Parts(call.arguments); },
                               [](const Comprehension& loop) { return Parts(loop.parts); },
                               [](const auto& /*leaf*/) { return Parts(); }},
                    expression.form);
}

}  // namespace

void for_each_part(const Expression& expression,
                   const std::function<void(const Expression&)>& visit) {
  visit(expression);
  for (const Expression& part : parts_of(expression)) for_each_part(part, visit);
}

void for_each_expression(const Interceptor& interceptor,
                         const std::function<void(const Expression&)>& visit) {
  const auto visit_edits = [&](const Emission& emission) {
    if (emission.each) for_each_part(emission.each->list, visit);
    for (const Edit& edit : emission.edits) {
      if (edit.value) for_each_part(*edit.value, visit);
    }
  };
  if (interceptor.condition) for_each_part(*interceptor.condition, visit);
  for (const Operation& operation : interceptor.operations) {
    std::visit(
        Overloaded{visit_edits, [&](const Assignment& each) { for_each_part(each.value, visit); },
                   [&](const Invocation& each) { for_each_part(each.call, visit); },
                   [&](const Put& each) {
                     for_each_part(each.key, visit);
                     for_each_part(each.value, visit);
                   },
                   [](const auto& /*no_expression*/) {}},
        operation);
  }
}

}  // namespace reparley
