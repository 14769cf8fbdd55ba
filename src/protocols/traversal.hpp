#pragma once

#include <functional>

#include "protocols/chain.hpp"

namespace reparley {

/// Visits `expression` and every expression inside it, outermost first.
void for_each_part(const Expression& expression,
                   const std::function<void(const Expression&)>& visit);

/// Visits every expression of an interceptor, and every part of each.
void for_each_expression(const Interceptor& interceptor,
                         const std::function<void(const Expression&)>& visit);

/// Visits the trigger, and then what each emission sends or receives. `Subject` is `Interceptor`,
/// const or not.
template <class Subject, class Visit>
void for_each_passage(Subject& interceptor, Visit visit) {
  if (interceptor.kind != Interceptor::Kind::timeout) visit(interceptor.trigger);
  for (auto& operation : interceptor.operations) {
    if (auto* emission = std::get_if<Emission>(&operation)) visit(emission->passage);
  }
}

}  // namespace reparley
