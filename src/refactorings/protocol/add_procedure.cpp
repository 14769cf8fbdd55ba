#include "refactorings/preconditions.hpp"
#include "refactorings/protocol/shelf.hpp"
#include "refactorings/reactions.hpp"

namespace reparley::library::add_procedure {
namespace {

constexpr std::string_view description =
    R"md(The procedure is built in, or the migration declares it with `procedure`. It is called before the message
goes on, and if it fails the message becomes a dead letter. `into:` puts its answer in a field or a header,
in place of what is there. The protocol does not change.

It refuses a role that neither sends nor receives the message.
)md";

constexpr std::string_view example = R"rp(protocol Pay {
  role Payer, Payee;
  message Payer -> Payee : pay(account: string, amount: number);
}

migration ToBanked from Pay to Banked {
  procedure debit(account, amount);
  add_role(Bank);
  add_middleman(pay, instruct, credit);
  add_procedure(Bank, instruct, debit(.account, .amount), into: .receipt);
}
)rp";

Change check(const Arguments& arguments, const Draft& draft) {
  const Name role = draft.role(as_name(arguments[0]));
  const Message& message = draft.message(as_name(arguments[1]));
  require_party_to(role, message);
  const Expression call = as_expression(arguments[2]);
  if (!std::holds_alternative<Call>(call.form)) {
    malformed("expected a call here", call.place, "such as debit(.account, .amount)");
  }
  const Passage passing = role == message.sender ? snd(message) : rcv(message);
  Interceptor reaction{.trigger = passing};
  if (const Argument* into = arguments.option("into")) {
    reaction.operations = {Emission{passing, {{as_path(*into), call}}}};
  } else {
    reaction.operations = {Invocation{call}, Emission{passing}};
  }

  return [=](Editor& editor) { editor.push(role, reaction); };
}

}  // namespace

Refactoring definition() {
  return {.name = "add_procedure",
          .summary = "Has a role's chain call a procedure whenever a message passes.",
          .parameters = {.usage = "Role, message, procedure(…), into: .field",
                         .fewest = 3,
                         .options = {"into"}},
          .description = description,
          .example = example,
          .check = check};
}

}  // namespace reparley::library::add_procedure
