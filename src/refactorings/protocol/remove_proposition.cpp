#include "refactorings/protocol/facts.hpp"
#include "refactorings/protocol/shelf.hpp"

namespace reparley::library::remove_proposition {
namespace {

constexpr std::string_view description =
    R"md(Messages no longer set or clear it. An old agent's chain still keeps it for the old version's guards, but
does not hear of it from a partner that has upgraded.

It refuses a proposition that a guard, a commitment or the migration's `map` names.
)md";

constexpr std::string_view example = R"rp(protocol Sale {
  role Buyer, Seller;
  prop ordered, shipped;
  message
    Buyer -> Seller : [!ordered] order means {ordered};
    Seller -> Buyer : [ordered] ship means {shipped};
}

migration ToPlain from Sale to Plain {
  remove_proposition(shipped);
}
)rp";

Change check(const Arguments& arguments, const Draft& draft) {
  const Name name = proposition_named(as_name(arguments[0]), draft);
  require_unneeded(name, draft);

  return [=](Editor& editor) { forget(name, editor.protocol()); };
}

}  // namespace

Refactoring definition() {
  return {.name = "remove_proposition",
          .summary = "Removes a proposition that no guard and no commitment names.",
          .parameters = {.usage = "name", .fewest = 1},
          .description = description,
          .example = example,
          .check = check};
}

}  // namespace reparley::library::remove_proposition
