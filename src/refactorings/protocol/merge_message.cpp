#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "refactorings/preconditions.hpp"
#include "refactorings/protocol/facts.hpp"
#include "refactorings/protocol/parts.hpp"
#include "refactorings/protocol/shelf.hpp"
#include "refactorings/reactions.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::merge_message {
namespace {

constexpr std::string_view description =
    R"md(The sender's chain keeps the parts until all have come, in any order, and joins them first in, first out
in each conversation. A part that has waited for longer than `within:`, by default `30d`, becomes a dead
letter. The receiver's chain delivers the parts in the order given.

While a part waits, **the sender's later messages overtake it**. `verify` reports that where the receiver's
version does not allow the new order, or the two messages' meanings conflict.

The message carries the whole body of the first part, but **only the declared fields of the others**,
and the headers of the part that came last. If the first part holds a field that another
declares, the last to come is a dead letter, `field-exists`. A bare name inherits all the parts' fields and meanings, and
what their guards ask that no earlier part brings about.

It refuses parts between different roles, a field that two parts declare, meanings that contradict one
another or that the message lacks, a field that no part supplies, and more than 32 parts.
)md";

constexpr std::string_view example = R"rp(protocol Parts {
  role Customer, Shop;
  prop addressed, carded;
  message
    Customer -> Shop : [!addressed] giveAddress(address: string) means {addressed};
    Customer -> Shop : [addressed & !carded] giveCard(card: string) means {carded};
}

migration ToCheckout from Parts to Checkout {
  merge_message(giveAddress, giveCard, checkout);
}
)rp";

/// Two values of one field could differ, and only one would arrive.
std::vector<Field> fields_of(Parts parts) {
  std::vector<Field> fields;
  for (const Message& part : parts) {
    for (const Field& field : part.fields) {
      if (find_named(fields, field.name.text) != nullptr) {
        refuse(fmt::format("`{}` declares `{}`, and so does a part before it", part.name.text,
                           field.name.text),
               "give one of them another name with rename_field");
      }
      fields.push_back(field);
    }
  }
  return fields;
}

/// What the parts' guards ask, but for what they ask of the parts before them.
Formula guard_of(Parts parts) {
  constexpr auto conjunction = Formula::Kind::conjunction;
  std::set<Name> settled;
  const auto is_settled = [&](const Meaning& atom) { return settled.contains(atom.subject); };
  std::vector<Formula> demands;
  for (const Message& part : parts) {
    for (const Formula& demand : operands_of(conjunction, part.guard)) {
      if (std::ranges::none_of(atoms_of(demand), is_settled)) demands.push_back(demand);
    }
    for (const Meaning& meaning : part.meanings) settled.insert(meaning.subject);
    for (const auto& each : part.conditional_meanings) settled.insert(each.meaning.subject);
  }
  return combined(conjunction, demands);
}

Message sum_of(Parts parts, const Name& name) {
  Message sum{name, parts[0].sender, parts[0].receiver, guard_of(parts), fields_of(parts)};
  for (const Message& part : parts) inherit_meanings(sum, part, {&sum, 1});
  return sum;
}

Change check(const Arguments& arguments, const Draft& draft) {
  const std::vector<Message> parts = messages_in(arguments.all_but_last(), draft);
  require_parallel(parts, parts.front());
  const auto declared = draft.new_message(arguments.last());
  const Message sum = sum_of(parts, *name_in(arguments.last()));
  const Message whole = declared.value_or(sum);
  require_same_sender(whole, parts.front());
  require_same_receiver(whole, parts.front());
  require_consistent(whole, draft);
  for (const Message& part : parts) require_meanings_covered(part, {&whole, 1});
  require_fields_supplied({&whole, 1}, {.name = parts.front().name, .fields = sum.fields});
  const auto join = joining(parts, snd(whole), patience_of(arguments), draft);

  return [=](Editor& editor) {
    replace_all(editor, parts, {whole});
    for (const Interceptor& reaction : join) editor.push(whole.sender, reaction);
    editor.push(whole.receiver, splitting(rcv(whole), parts));
  };
}

}  // namespace

Refactoring definition() {
  return {
      .name = "merge_message",
      .summary = "Joins several messages into one, which the receiver's chain takes apart again.",
      .parameters = {.usage = "part1, part2, …, message",
                     .fewest = 3,
                     .most = Parameters::any_number,
                     .options = {"within"}},
      .description = description,
      .example = example,
      .check = check};
}

}  // namespace reparley::library::merge_message
