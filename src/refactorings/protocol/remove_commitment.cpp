#include "refactorings/protocol/facts.hpp"
#include "refactorings/protocol/shelf.hpp"

namespace reparley::library::remove_commitment {
namespace {

constexpr std::string_view description =
    R"md(Messages no longer act on it. If the old commitment can be live when all is at rest, its creditor loses
something, and `verify` reports `commitment-weakened`.

It refuses a commitment that a guard, another commitment or the migration's `map` names.
)md";

constexpr std::string_view example = R"rp(protocol Sale {
  role Buyer, Seller;
  prop paid;
  commitment Pay = C(Buyer, Seller, true, paid);
  message Buyer -> Seller : [!paid] prepay means {CREATE(Pay), paid};
}

migration ToPlain from Sale to Plain {
  remove_commitment(Pay);
}
)rp";

Change check(const Arguments& arguments, const Draft& draft) {
  const Name name = commitment_named(as_name(arguments[0]), draft).name;
  require_unneeded(name, draft);

  return [=](Editor& editor) { forget(name, editor.protocol()); };
}

}  // namespace

Refactoring definition() {
  return {.name = "remove_commitment",
          .summary = "Removes a commitment that no guard and no other commitment names.",
          .parameters = {.usage = "Name", .fewest = 1},
          .description = description,
          .example = example,
          .check = check};
}

}  // namespace reparley::library::remove_commitment
