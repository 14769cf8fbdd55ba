#include <fmt/core.h>

#include "protocols/notation.hpp"
#include "refactorings/preconditions.hpp"
#include "refactorings/protocol/facts.hpp"
#include "refactorings/protocol/shelf.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::weaken_guard {
namespace {

constexpr std::string_view description =
    R"md(A guard that the old one implies takes its place; any other is added to it with `|`. No chain changes, and
an old agent is still held to the old guard. An upgraded sender can surprise an old receiver: `verify`
with `--speaks` shows whether it does.

It refuses a guard that already implies the old one, and a name that the protocol lacks.
)md";

constexpr std::string_view example = R"rp(protocol Sale {
  role Buyer, Seller;
  prop ordered, billed, paid;
  message
    Buyer -> Seller : [!ordered] order means {ordered};
    Seller -> Buyer : [ordered & !billed] bill means {billed};
    Buyer -> Seller : [billed & !paid] pay means {paid};
}

migration ToPrepaid from Sale to Prepaid {
  weaken_guard(pay, ordered & !paid);
}
)rp";

Change check(const Arguments& arguments, const Draft& draft) {
  Message message = draft.message(as_name(arguments[0]));
  const Formula old = message.guard;
  const Formula given = as_formula(arguments[1]);
  message.guard = given;
  require_consistent(message, draft);
  if (implies(given, old)) {
    refuse(fmt::format("`{}` has the guard `{}`, and `{}` makes that no weaker", message.name.text,
                       to_text(old), to_text(given)));
  }
  if (!implies(old, given)) message.guard = combined(Formula::Kind::disjunction, {old, given});

  return [=](Editor& editor) { editor.replace_message(message.name, {message}); };
}

}  // namespace

Refactoring definition() {
  return {.name = "weaken_guard",
          .summary = "Lets a message be sent in more cases.",
          .parameters = {.usage = "message, guard", .fewest = 2},
          .description = description,
          .example = example,
          .check = check};
}

}  // namespace reparley::library::weaken_guard
