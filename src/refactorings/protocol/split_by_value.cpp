#include "refactorings/preconditions.hpp"
#include "refactorings/protocol/shelf.hpp"
#include "refactorings/protocol/tag.hpp"
#include "refactorings/reactions.hpp"

namespace reparley::library::split_by_value {
namespace {

constexpr std::string_view description =
    R"md(The field leaves the wire, since the message's name now says as much, and the receiver's chain puts it
back. Write a value that is no string in quotes too: `"true"`, `"404"`. A bare name inherits the guard,
the other fields, and the meanings that hold for its value.

It refuses a field that is nested, optional, or whose type does not list its values; a value that the type
lacks or the table leaves out; and a meaning that depends on both this field and another.
)md";

constexpr std::string_view example = R"rp(protocol Loan {
  role Borrower, Lender;
  prop answered, granted;
  message
    Lender -> Borrower : [!answered] answer(verdict: "yes" | "no", note?: string)
      means {answered, granted if .verdict == "yes"};
}

migration ToPlain from Loan to Plain {
  split_by_value(answer, .verdict, {"yes": grant, "no": decline});
}
)rp";

Change check(const Arguments& arguments, const Draft& draft) {
  const Message old = draft.message(as_name(arguments[0]));
  const std::string tag = as_key(arguments[1]);
  const ObjectExpression table = as_table(arguments[2]);
  const std::vector<Json> values = values_of(table, tag, old);
  draft.allowance.require(footprint(old), values.size());
  std::vector<Message> messages;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Message narrowed = given_tag(old, tag, values[i]);
    const Message& message = messages.emplace_back(successor_of(narrowed, table.values[i], draft));
    require_stands_for(message, narrowed);
  }
  require_distinct(messages);

  return [=](Editor& editor) {
    editor.replace_message(old.name, messages);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Variant variant{values[i], messages[i]};
      editor.push(old.sender, untagging(snd(old), tag, variant));
      editor.push(old.receiver, tagging(variant, tag, rcv(old)));
    }
  };
}

}  // namespace

Refactoring definition() {
  return {.name = "split_by_value",
          .summary = "Replaces a message by one for each value of a field.",
          .parameters = {.usage = R"(message, .field, {"value": new, …})", .fewest = 3},
          .description = description,
          .example = example,
          .check = check};
}

}  // namespace reparley::library::split_by_value
