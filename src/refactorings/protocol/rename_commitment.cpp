#include "refactorings/protocol/facts.hpp"
#include "refactorings/protocol/shelf.hpp"

namespace reparley::library::rename_commitment {
namespace {

constexpr std::string_view description =
    R"md(Renames it in every guard, meaning and commitment, and adds the pair to the migration's `map`. If the
target is declared, the commitment has the terms that it has there, and `verify` checks that they are no
weaker.

It refuses a name that is taken.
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

migration ToSupply from Sale to Supply {
  rename_commitment(Deliver, Supply);
}
)rp";

Change check(const Arguments& arguments, const Draft& draft) {
  const Name old = commitment_named(as_name(arguments[0]), draft).name;
  const Name renamed = as_name(arguments[1]);
  require_new_commitment(renamed, draft);
  require_unmeant(renamed, draft);

  return [=](Editor& editor) { editor.map_name(old, renamed); };
}

}  // namespace

Refactoring definition() {
  return {.name = "rename_commitment",
          .summary = "Gives a commitment a new name.",
          .parameters = {.usage = "Old, New", .fewest = 2},
          .description = description,
          .example = example,
          .check = check};
}

}  // namespace reparley::library::rename_commitment
