#include <fmt/core.h>

#include <algorithm>

#include "refactorings/preconditions.hpp"
#include "refactorings/protocol/shelf.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::map_role {
namespace {

constexpr std::string_view description =
    R"md(Renames the role in every message and commitment. An old agent goes on using the old name.

It refuses a new name that is a role's, or was that of a role which the same migration has removed.
)md";

constexpr std::string_view example = R"rp(protocol Ballot {
  role Voter, Counter;
  prop voted;
  message Voter -> Counter : [!voted] vote(choice: string) means {voted};
}

migration ToTally from Ballot to Tally {
  map_role(Counter, Teller);
}
)rp";

/// A name that both versions have means one role, unless that role has moved to another name.
void require_not_retired(const Draft& draft, const Name& name) {
  const auto moved_from_it = [&](const auto& entry) { return entry.second == name; };
  if (find_named(draft.source.roles, name.text) == nullptr ||
      std::ranges::any_of(draft.source_roles, moved_from_it)) {
    return;
  }
  refuse(fmt::format("`{}` is the name of a role that this migration has removed", name.text),
         "reuse the name in a later migration", name.place);
}

Change check(const Arguments& arguments, const Draft& draft) {
  const Name old = draft.role(as_name(arguments[0]));
  const Name renamed = as_name(arguments[1]);
  require_new_role(draft, renamed);
  require_not_retired(draft, renamed);

  return [=](Editor& editor) { editor.rename_role(old, renamed); };
}

}  // namespace

Refactoring definition() {
  return {.name = "map_role",
          .summary = "Gives a role a new name. Old agents go on using the old one.",
          .parameters = {.usage = "Old, New", .fewest = 2},
          .description = description,
          .example = example,
          .check = check};
}

}  // namespace reparley::library::map_role
