#include "refactorings/draft.hpp"

#include <fmt/core.h>

#include "protocols/notation.hpp"
#include "protocols/protocol_check.hpp"
#include "refactorings/arguments.hpp"
#include "refactorings/refusal.hpp"
#include "support/spelling.hpp"

namespace reparley {
namespace {

void require_role_of(const Message& message, const Name& role, const Protocol& protocol,
                     const Place& place) {
  if (find_named(protocol.roles, role.text) != nullptr) return;
  const auto nearest = nearest_spelling(role.text, names_in(protocol.roles));
  refuse(fmt::format("`{}` needs the role `{}`, which is not there at this step", message.name.text,
                     role.text),
         fmt::format("{}put add_role({}) before this step",
                     nearest ? fmt::format("did you mean `{}`? If not, ", *nearest) : "",
                     to_text(role)),
         place);
}

void require_well_formed(const Message& message, const Protocol& protocol) {
  Diagnostics diagnostics;
  check_message(message, protocol, diagnostics);
  for (const Diagnostic& fault : diagnostics.all()) {
    if (fault.severity == Severity::warning) continue;
    const bool undeclared = fault.code == "unknown-name" && !fault.fix.starts_with("did you mean");
    refuse(fault.message,
           undeclared ? "declare it in the migration, under `prop` or `commitment`" : fault.fix,
           fault.place);
  }
}

}  // namespace

const Name& Draft::role(const Name& name) const {
  if (const Name* found = find_named(protocol.roles, name.text)) return *found;
  refuse(fmt::format("there is no role `{}` at this step", name.text),
         suggest(name.text, names_in(protocol.roles)), name.place);
}

const Message& Draft::message(const Name& name) const {
  if (const Message* found = find_named(protocol.messages, name.text)) return *found;
  const bool replaced = find_named(source.messages, name.text) != nullptr;
  refuse(fmt::format("there is no message `{}` at this step", name.text),
         replaced ? "an earlier step has replaced it; use the new name"
                  : suggest(name.text, names_in(protocol.messages)),
         name.place);
}

std::optional<Message> Draft::new_message(const Argument& argument) const {
  const auto* spelled = std::get_if<Message>(&argument);
  const Name name = spelled != nullptr ? spelled->name : as_name(argument);
  if (find_named(protocol.messages, name.text) != nullptr) {
    refuse(fmt::format("there is already a message `{}`", name.text), "choose another name",
           name.place);
  }
  const Message* declared = target != nullptr ? find_named(target->messages, name.text) : nullptr;
  const Message* message = spelled != nullptr ? spelled : declared;
  if (message == nullptr) return std::nullopt;
  for (const Name& end : {message->sender, message->receiver}) {
    require_role_of(*message, end, protocol, spelled != nullptr ? end.place : name.place);
  }
  if (spelled != nullptr) require_well_formed(*spelled, protocol);
  return *message;
}

}  // namespace reparley
