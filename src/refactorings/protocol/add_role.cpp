#include "refactorings/preconditions.hpp"
#include "refactorings/protocol/shelf.hpp"

namespace reparley::library {
namespace {

Change check(const Arguments& arguments, const Draft& draft) {
  const Name role = as_name(arguments[0]);
  require_new_role(draft, role);

  return [=](Editor& editor) { editor.add_role(role); };
}

}  // namespace

Refactoring add_role() {
  return {.name = "add_role",
          .summary = "Adds a role, which has a chain and needs no agent.",
          .parameters = {.usage = "Role", .fewest = 1},
          .check = check};
}

}  // namespace reparley::library
