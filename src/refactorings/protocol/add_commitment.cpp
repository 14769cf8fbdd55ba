#include <fmt/core.h>

#include <array>

#include "refactorings/protocol/facts.hpp"
#include "refactorings/protocol/shelf.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::add_commitment {
namespace {

constexpr std::string_view description =
    R"md(Spell the commitment out in braces, or name one that the target declares. `created_by:`, `released_by:`
and `cancelled_by:` each take a message or a list of them, and may be left out. No chain changes.

It refuses a name that is taken, a role or a proposition that the protocol lacks, and a message that
already acts on the commitment.
)md";

constexpr std::string_view example = R"rp(protocol Sale {
  role Buyer, Seller;
  prop ordered, shipped;
  message
    Buyer -> Seller : [!ordered] order means {ordered};
    Seller -> Buyer : [ordered & !shipped] ship means {shipped};
}

migration ToBinding from Sale to Binding {
  add_proposition(paid);
  add_commitment({Pay = C(Buyer, Seller, shipped, paid)}, created_by: order);
}
)rp";

constexpr std::array deeds{Deed{"created_by", Action::create}, Deed{"released_by", Action::release},
                           Deed{"cancelled_by", Action::cancel}};

void require_known(const Formula& formula, const Name& own, const Draft& draft) {
  for (const auto& [action, subject] : atoms_of(formula)) {
    if (!acts_on_commitment(action)) {
      proposition_named(subject, draft);
    } else if (subject != own) {
      commitment_named(subject, draft);
    }
  }
}

Commitment commitment_of(const Argument& argument, const Draft& draft) {
  if (const auto* spelled = std::get_if<Commitment>(&argument)) {
    for (const Name& debtor : spelled->debtors) draft.role(debtor);
    for (const Name& creditor : spelled->creditors) draft.role(creditor);
    require_known(spelled->antecedent, spelled->name, draft);
    require_known(spelled->consequent, spelled->name, draft);
    return *spelled;
  }
  const Name name = as_name(argument);
  if (const auto* declared = find_named(draft.protocol.commitments, name.text)) {
    Commitment commitment = *declared;
    commitment.name = name;
    return commitment;
  }
  refuse(fmt::format("nothing says what `{}` commits to", name.text),
         fmt::format("spell it out: {{{} = C(Debtor, Creditor, p, q)}}", name.text), name.place);
}

Change check(const Arguments& arguments, const Draft& draft) {
  const Commitment commitment = commitment_of(arguments[0], draft);
  require_new_commitment(commitment.name, draft);
  const std::vector<Message> changed = with_meanings(commitment.name, deeds, arguments, draft);

  return [=](Editor& editor) {
    std::vector<Commitment>& commitments = editor.protocol().commitments;
    if (Commitment* declared = find_named(commitments, commitment.name.text)) {
      *declared = commitment;
    } else {
      commitments.push_back(commitment);
    }
    for (const Message& message : changed) editor.replace_message(message.name, {message});
  };
}

}  // namespace

Refactoring definition() {
  return {.name = "add_commitment",
          .summary = "Adds a commitment, and has messages create, release or cancel it.",
          .parameters = {.usage = "{K = C(Debtor, Creditor, p, q)}, created_by: [m1, …]",
                         .fewest = 1,
                         .options = {"created_by", "released_by", "cancelled_by"}},
          .description = description,
          .example = example,
          .check = check};
}

}  // namespace reparley::library::add_commitment
