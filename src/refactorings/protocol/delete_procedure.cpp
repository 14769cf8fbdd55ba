#include <fmt/core.h>

#include <utility>

#include "refactorings/chain/layered_chains.hpp"
#include "refactorings/protocol/shelf.hpp"
#include "refactorings/refusal.hpp"
#include "support/unicode.hpp"

namespace reparley::library::delete_procedure {
namespace {

constexpr std::string_view description =
    R"md(The inverse of `add_procedure`, also for a call that an earlier migration added. From the role's reactions
to the message it takes each `call` of the procedure, and each edit that stores its answer. Name the message
as the reaction does, even if it has another name by now.

It refuses a chain that has no such call.
)md";

constexpr std::string_view example = R"rp(protocol Pay {
  role Payer, Payee;
  message Payer -> Payee : pay(amount: number);
}

migration ToLogged from Pay to Logged {
  add_procedure(Payee, pay, log(.amount));
}

migration ToPrivate from Logged to Private {
  delete_procedure(Payee, pay, log);
}
)rp";

bool calls(const Expression& expression, const Name& procedure) {
  const auto* call = std::get_if<Call>(&expression.form);
  return call != nullptr && lower_case(call->procedure.text) == lower_case(procedure.text);
}

/// Less each `call` of the procedure, and each edit that stores its answer.
Interceptor without(const Name& procedure, Interceptor reaction) {
  std::erase_if(reaction.operations, [&](const Operation& operation) {
    const auto* invocation = std::get_if<Invocation>(&operation);
    return invocation != nullptr && calls(invocation->call, procedure);
  });
  const auto stores_answer = [&](const Edit& edit) {
    return edit.value && calls(*edit.value, procedure);
  };
  for (Operation& operation : reaction.operations) {
    if (auto* emission = std::get_if<Emission>(&operation))
      std::erase_if(emission->edits, stores_answer);
  }
  return reaction;
}

bool only_passes_on(const Interceptor& reaction) {
  return !reaction.condition &&
         reaction.operations == std::vector<Operation>{Emission{reaction.trigger}};
}

Change check(const Arguments& arguments, const Draft& draft) {
  const Name role = draft.role(as_name(arguments[0]));
  const Name message = as_name(arguments[1]);
  const Name procedure = as_name(arguments[2]);
  LayeredChains chains(draft);
  std::vector<Line>& lines = chains.of(role).lines;
  bool found = false;
  for (Line& line : std::exchange(lines, {})) {
    Interceptor& each = line.interceptor;
    if (!each.by_agent && each.trigger.message == message && without(procedure, each) != each) {
      found = true;
      each = without(procedure, each);
      if (only_passes_on(each)) continue;
    }
    lines.push_back(std::move(line));
  }
  if (!found) {
    refuse(fmt::format("the chain of `{}` does not call `{}` on `{}`", role.text, procedure.text,
                       message.text),
           "name the message as the step that added the call did");
  }
  return chains.change();
}

}  // namespace

Refactoring definition() {
  return {.name = "delete_procedure",
          .summary = "Has a role's chain stop calling a procedure for a message.",
          .parameters = {.usage = "Role, message, procedure", .fewest = 3},
          .description = description,
          .example = example,
          .check = check};
}

}  // namespace reparley::library::delete_procedure
