#include "refactorings/protocol/facts.hpp"
#include "refactorings/protocol/shelf.hpp"

namespace reparley::library::rename_proposition {
namespace {

constexpr std::string_view description =
    R"md(Renames it in every guard, meaning and commitment, and adds the pair to the migration's `map`. Unlike a
`map` that is written by hand, it takes effect where it stands, and cannot make two propositions one.

It refuses a name that is taken.
)md";

constexpr std::string_view example = R"rp(protocol Sale {
  role Buyer, Seller;
  prop ordered, shipped;
  message
    Buyer -> Seller : [!ordered] order means {ordered};
    Seller -> Buyer : [ordered & !shipped] ship means {shipped};
}

migration ToDispatch from Sale to Dispatch {
  rename_proposition(shipped, dispatched);
}
)rp";

Change check(const Arguments& arguments, const Draft& draft) {
  const Name old = proposition_named(as_name(arguments[0]), draft);
  const Name renamed = as_name(arguments[1]);
  require_new_proposition(renamed, draft);
  require_unmeant(renamed, draft);

  return [=](Editor& editor) { editor.map_name(old, renamed); };
}

}  // namespace

Refactoring definition() {
  return {.name = "rename_proposition",
          .summary = "Gives a proposition a new name.",
          .parameters = {.usage = "old, new", .fewest = 2},
          .description = description,
          .example = example,
          .check = check};
}

}  // namespace reparley::library::rename_proposition
