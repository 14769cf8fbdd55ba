#include "refactorings/preconditions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "protocols/notation.hpp"
#include "refactorings/refusal.hpp"
#include "support/spelling.hpp"

namespace reparley {

void require_new_role(const Draft& draft, const Name& role) {
  if (find_named(draft.protocol.roles, role.text) == nullptr) return;
  refuse(fmt::format("there is already a role `{}`", role.text), "", role.place);
}

void require_same_sender(const Message& message, const Message& old) {
  if (message.sender == old.sender) return;
  refuse(fmt::format("`{}` is sent by `{}`, but `{}` by `{}`", message.name.text,
                     message.sender.text, old.name.text, old.sender.text));
}

void require_same_receiver(const Message& message, const Message& old) {
  if (message.receiver == old.receiver) return;
  refuse(fmt::format("`{}` goes to `{}`, but `{}` to `{}`", message.name.text,
                     message.receiver.text, old.name.text, old.receiver.text));
}

void require_relay(std::span<const Message> messages) {
  std::set<Name> seen;
  for (std::size_t i = 0; i < messages.size(); ++i) {
    const Message& message = messages[i];
    if (!seen.insert(message.name).second) {
      refuse(fmt::format("`{}` is named twice", message.name.text));
    }
    if (message.sender == message.receiver) {
      refuse(fmt::format("`{}` would send `{}` to itself", message.sender.text, message.name.text));
    }
    if (i > 0 && message.sender != messages[i - 1].receiver) {
      refuse(fmt::format("`{}` goes to `{}`, but the next message, `{}`, is sent by `{}`",
                         messages[i - 1].name.text, messages[i - 1].receiver.text,
                         message.name.text, message.sender.text),
             "list the messages in the order in which they travel");
    }
  }
}

std::vector<Meaning> uncovered_meanings(const Message& old, std::span<const Message> messages) {
  std::set<Meaning> covered;
  for (const Message& message : messages) {
    covered.insert(message.meanings.begin(), message.meanings.end());
  }
  std::vector<Meaning> uncovered = old.meanings;
  std::erase_if(uncovered, [&](const Meaning& meaning) { return covered.contains(meaning); });
  return uncovered;
}

void require_meanings_covered(const Message& old, std::span<const Message> messages) {
  const std::vector<Meaning> uncovered = uncovered_meanings(old, messages);
  if (uncovered.empty()) return;
  refuse(fmt::format("`{}` means `{}`, and that is missing from {}", old.name.text,
                     to_text(uncovered.front()), enumerate(names_in(messages), "and")),
         fmt::format("add it to the meanings, or say what it has become: map {} -> …",
                     to_text(uncovered.front().subject)));
}

void require_fields_supplied(std::span<const Message> messages, const Message& source) {
  for (const Message& message : messages) {
    if (const auto gap = find_unsupplied(message.fields, source.fields)) {
      refuse(fmt::format("`{}` cannot get its fields from `{}`, where {}", message.name.text,
                         source.name.text, *gap),
             "declare the field alike in both, or make it optional in the new message");
    }
  }
}

}  // namespace reparley
