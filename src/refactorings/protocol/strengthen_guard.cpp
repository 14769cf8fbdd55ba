#include <fmt/core.h>

#include "protocols/notation.hpp"
#include "refactorings/preconditions.hpp"
#include "refactorings/protocol/facts.hpp"
#include "refactorings/protocol/shelf.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::strengthen_guard {
namespace {

constexpr std::string_view description =
    R"md(A guard that implies the old one takes its place; any other is added to it with `&`. No chain changes, so
the wire refuses a message that an old agent sends while the new guard is false. `verify` shows whether
that can happen.

It refuses a guard that the old one already implies, and a name that the protocol lacks.
)md";

constexpr std::string_view example = R"rp(protocol Sale {
  role Buyer, Seller;
  prop ordered, billed, paid;
  message
    Buyer -> Seller : [!ordered] order means {ordered};
    Seller -> Buyer : [ordered & !billed] bill means {billed};
    Buyer -> Seller : [billed & !paid] pay means {paid};
}

migration ToStrict from Sale to Strict {
  strengthen_guard(pay, ordered);
}
)rp";

Change check(const Arguments& arguments, const Draft& draft) {
  Message message = draft.message(as_name(arguments[0]));
  const Formula old = message.guard;
  const Formula given = as_formula(arguments[1]);
  message.guard = given;
  require_consistent(message, draft);
  if (implies(old, given)) {
    refuse(fmt::format("`{}` has the guard `{}`, and `{}` makes that no stronger",
                       message.name.text, to_text(old), to_text(given)));
  }
  if (!implies(given, old)) message.guard = combined(Formula::Kind::conjunction, {old, given});

  return [=](Editor& editor) { editor.replace_message(message.name, {message}); };
}

}  // namespace

Refactoring definition() {
  return {.name = "strengthen_guard",
          .summary = "Lets a message be sent in fewer cases.",
          .parameters = {.usage = "message, guard", .fewest = 2},
          .description = description,
          .example = example,
          .check = check};
}

}  // namespace reparley::library::strengthen_guard
