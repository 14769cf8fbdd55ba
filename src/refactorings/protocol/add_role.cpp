#include "refactorings/preconditions.hpp"
#include "refactorings/protocol/shelf.hpp"

namespace reparley::library::add_role {
namespace {

constexpr std::string_view description =
    R"md(The role has a chain, and needs no agent: later steps give the chain its work.

It refuses a name that is taken.
)md";

constexpr std::string_view example = R"rp(protocol Ballot {
  role Voter, Counter;
  prop voted;
  message Voter -> Counter : [!voted] vote(choice: string) means {voted};
}

migration ToObserved from Ballot to Observed {
  add_role(Observer);
}
)rp";

Change check(const Arguments& arguments, const Draft& draft) {
  const Name role = as_name(arguments[0]);
  require_new_role(draft, role);

  return [=](Editor& editor) { editor.add_role(role); };
}

}  // namespace

Refactoring definition() {
  return {.name = "add_role",
          .summary = "Adds a role, which has a chain and needs no agent.",
          .parameters = {.usage = "Role", .fewest = 1},
          .description = description,
          .example = example,
          .check = check};
}

}  // namespace reparley::library::add_role
