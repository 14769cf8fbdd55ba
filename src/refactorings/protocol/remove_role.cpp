#include <fmt/core.h>

#include "refactorings/protocol/shelf.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::remove_role {
namespace {

constexpr std::string_view description = R"md(The role's chain goes with it.

It refuses a role that still sends or receives a message, or is a debtor or a creditor.
)md";

constexpr std::string_view example = R"rp(protocol Ballot {
  role Voter, Counter, Observer;
  prop voted;
  message Voter -> Counter : [!voted] vote(choice: string) means {voted};
}

migration ToUnobserved from Ballot to Unobserved {
  remove_role(Observer);
}
)rp";

void require_no_messages(const Draft& draft, const Name& role) {
  for (const Message& message : draft.protocol.messages) {
    if (message.sender != role && message.receiver != role) continue;
    refuse(fmt::format("`{}` still {} `{}`", role.text,
                       message.sender == role ? "sends" : "receives", message.name.text));
  }
}

void require_no_commitments(const Draft& draft, const Name& role) {
  for (const Commitment& commitment : draft.protocol.commitments) {
    const bool owes = find_named(commitment.debtors, role.text) != nullptr;
    if (!owes && find_named(commitment.creditors, role.text) == nullptr) continue;
    refuse(fmt::format("`{}` is still a {} of `{}`", role.text, owes ? "debtor" : "creditor",
                       commitment.name.text));
  }
}

Change check(const Arguments& arguments, const Draft& draft) {
  const Name role = draft.role(as_name(arguments[0]));
  require_no_messages(draft, role);
  require_no_commitments(draft, role);

  return [=](Editor& editor) { editor.remove_role(role); };
}

}  // namespace

Refactoring definition() {
  return {.name = "remove_role",
          .summary = "Removes a role that no message and no commitment names.",
          .parameters = {.usage = "Role", .fewest = 1},
          .description = description,
          .example = example,
          .check = check};
}

}  // namespace reparley::library::remove_role
