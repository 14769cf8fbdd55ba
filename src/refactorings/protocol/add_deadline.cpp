#include <fmt/core.h>

#include "refactorings/protocol/facts.hpp"
#include "refactorings/protocol/shelf.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::add_deadline {
namespace {

constexpr std::string_view description =
    R"md(The time runs from when the antecedent first holds. If the consequent does not hold by then, the creditor's
chain records the commitment as violated.

It refuses a commitment whose deadline is already as short.
)md";

constexpr std::string_view example = R"rp(protocol Sale {
  role Buyer, Seller;
  prop offered, paid, shipped;
  commitment Deliver = C(Seller, Buyer, paid, shipped);
  message
    Seller -> Buyer : [!offered] offer means {offered, CREATE(Deliver)};
    Buyer -> Seller : [offered & !paid] pay means {paid};
    Seller -> Buyer : [paid & !shipped] ship means {shipped};
}

migration ToPrompt from Sale to Prompt {
  add_deadline(Deliver, 14d);
}
)rp";

Change check(const Arguments& arguments, const Draft& draft) {
  const Commitment commitment = commitment_named(as_name(arguments[0]), draft);
  const Duration within = as_duration(arguments[1]);
  if (commitment.within && *commitment.within <= within) {
    refuse(fmt::format("`{}` is already due within {}", commitment.name.text,
                       to_text(*commitment.within)));
  }

  return [=](Editor& editor) {
    find_named(editor.protocol().commitments, commitment.name.text)->within = within;
  };
}

}  // namespace

Refactoring definition() {
  return {.name = "add_deadline",
          .summary = "Gives a commitment a deadline, or a shorter one.",
          .parameters = {.usage = "Commitment, duration", .fewest = 2},
          .description = description,
          .example = example,
          .check = check};
}

}  // namespace reparley::library::add_deadline
