#include "protocols/discreet_call.hpp"

#include <fmt/core.h>

#include <string>

#include "protocols/notation.hpp"
#include "protocols/secrecy.hpp"
#include "protocols/traversal.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

/// Whether anyone who has the specification knows its value.
bool is_written_out(const Expression& expression) {
  bool written = true;
  for_each_part(expression, [&](const Expression& part) {
    if (std::holds_alternative<Path>(part.form) || std::holds_alternative<Call>(part.form)) {
      written = false;
    }
  });
  return written;
}

bool quotes_computed_value(const Procedure& procedure, const Call& call) {
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    if (procedure.quotes(i) && !is_written_out(call.arguments[i])) return true;
  }
  return false;
}

std::string as_written(const Call& call) {
  constexpr std::size_t longest = 200;
  return abbreviated(to_text(Expression{call}), longest);
}

}  // namespace

Result<Value> run_discreetly(const Procedure& procedure, const Call& call,
                             std::span<const Value> arguments, Environment& environment) {
  const auto must_hide = [&] {
    return environment.has_secrets() && quotes_computed_value(procedure, call);
  };
  if (procedure.name == "log" && must_hide()) {
    environment.log(fmt::format("{}: {}", as_written(call), in_place_of_secret));
    return arguments.front();
  }
  auto result = procedure.run(arguments, environment);
  if (result || !must_hide()) return result;
  return Error{result.error().code,
               fmt::format("`{}` failed; the reason is hidden, since it may quote a secret",
                           as_written(call))};
}

}  // namespace reparley
