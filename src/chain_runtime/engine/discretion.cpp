#include "chain_runtime/engine/discretion.hpp"

#include <fmt/core.h>

namespace reparley {

Value Discretion::setting(std::string_view name) {
  Value value = world_.setting(name);
  has_secrets_ = has_secrets_ || value.has_value();
  return value;
}

Result<Value> Discretion::call(std::string_view procedure, std::span<const Value> arguments) {
  auto answer = world_.call(procedure, arguments);
  if (answer || !has_secrets_ || answer.error().code != "procedure-failed") return answer;
  return Error{answer.error().code,
               fmt::format("the call of `{}` failed or went unanswered, so it may or may not have "
                           "been carried out; the reason is hidden, since it may quote a secret",
                           procedure)};
}

}  // namespace reparley
