#include <fmt/core.h>

#include <algorithm>

#include "protocols/notation.hpp"
#include "protocols/secrecy.hpp"
#include "protocols/type_path.hpp"
#include "refactorings/data/reshaping.hpp"
#include "refactorings/data/shelf.hpp"

namespace reparley::library::translate_ids {
namespace {

using namespace data;

/// `there` has the other side's id for each of this side's, and `home` the reverse.
Conversion translation(const Path& path, const std::string& there, const std::string& home,
                       const Expression& fresh) {
  // Set and used within one reaction, so steps can share it.
  const Name variable{"translated_id"};
  const Expression other = value_of({.root = Path::Root::variable, .name = variable.text});
  const Expression own = value_of(path);
  const Expression known = call("lookup", {text(there), own});
  const Expression own_or_null = computed(Operator::otherwise, {own, constant(Json())});
  return {
      .edit = pass_through(path, "instead", {other}),
      .condition = computed(Operator::unequal, {own_or_null, constant(Json())}),
      .preparation = {Assignment{variable, computed(Operator::otherwise, {known, fresh})},
                      Put{{home}, other, call("claim", {own, call("lookup", {text(home), other})})},
                      Put{{there}, own, other}}};
}

bool can_hold_id(const Type* type) {
  return type->kind == Type::Kind::string || type->kind == Type::Kind::number ||
         type->kind == Type::Kind::any;
}

void require_ids(const Type& type, const Path& path) {
  std::vector<const Type*> alternatives = alternatives_of(type);
  std::erase_if(alternatives, is_null);
  if (!alternatives.empty() && std::ranges::all_of(alternatives, can_hold_id)) return;
  refuse(
      fmt::format("`{}` is `{}`, but an id is a string or a number", to_text(path), to_text(type)));
}

Change check(const Arguments& arguments, const Draft& draft) {
  const Path path = as_place(arguments[1]);
  const std::string table =
      fmt::format("{}_{}", draft.protocol.name.text, as_name(arguments[2]).text);
  const Expression new_id = as_computation(arguments.required_option("new"), draft);
  const Expression old_id = as_computation(arguments.required_option("old"), draft);
  const std::optional<Type> given = type_in(arguments.option("type"));

  return reshape(arguments[0], draft, [&](Subject& subject) -> Reshaping {
    const Type old = subject.type_at(path);
    const Type type =
        given.value_or(subject.field_in_target(path).value_or(Field{.type = old}).type);
    require_ids(old, path);
    require_ids(type, path);
    subject.require_readable(new_id);
    const Type made = derived_from(old, subject.type_made_by(new_id, type));
    for (Type* each : subject.at(path)) succeed(*each, made);
    subject.require_readable(old_id);
    return {.forward = translation(path, table + "_new", table + "_old", new_id),
            .backward = translation(path, table + "_old", table + "_new", old_id),
            .changed = path};
  });
}

constexpr std::string_view description =
    R"md(Each chain keeps a table for the engagement. The first time that its agent sends an id, the chain
makes one for the wire with `new:`. The first time that an id arrives, it makes one for its agent
with `old:`, which must not give ids that the agent makes itself. Aim at every message that carries
the id, in both directions; steps that name the same table share it. An id that is made twice is a
dead letter, `id-taken`. The new type is `type:`, or else what a declared target has, or else the old.

It refuses a field that is no string or number, and one inside a list.)md";

constexpr std::string_view example = R"rp(protocol Old {
  role Seller, Buyer;
  message
    Seller -> Buyer : invoice(ref: number);
    Buyer -> Seller : paid(ref: number);
}

migration ToNew from Old to New {
  translate_ids([invoice, paid], .ref, refs, new: uuid(), old: next("refs"), type: string);
}
)rp";

}  // namespace

Refactoring definition() {
  return {.name = "translate_ids",
          .summary = "Replaces ids by others, and remembers which is which.",
          .parameters = {.usage = "aim, .field, table, new: expression, old: expression",
                         .fewest = 3,
                         .options = {"new", "old", "type"}},
          .description = description,
          .example = example,
          .check = check};
}

}  // namespace reparley::library::translate_ids
