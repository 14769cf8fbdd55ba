#include "refactorings/preconditions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "protocols/notation.hpp"
#include "protocols/protocol_check.hpp"
#include "refactorings/refusal.hpp"
#include "support/spelling.hpp"

namespace reparley {
namespace {

/// `old`, less the meanings that some of `messages` has.
Message with_uncovered_meanings(Message old, std::span<const Message> messages) {
  std::set<Meaning> covered;
  for (const Message& message : messages) {
    covered.insert(message.meanings.begin(), message.meanings.end());
    for (const ConditionalMeaning& each : message.conditional_meanings) {
      std::erase(old.conditional_meanings, each);
    }
  }
  std::erase_if(old.meanings, [&](const Meaning& meaning) { return covered.contains(meaning); });
  return old;
}

}  // namespace

void require_new_role(const Draft& draft, const Name& role) {
  if (find_named(draft.protocol.roles, role.text) == nullptr) return;
  refuse(fmt::format("there is already a role `{}`", role.text), "", role.place);
}

void require_party_to(const Name& role, const Message& message) {
  if (role == message.sender || role == message.receiver) return;
  refuse(fmt::format("`{}` neither sends nor receives `{}`", role.text, message.name.text));
}

void require_consistent(const Message& message, const Draft& draft) {
  Diagnostics diagnostics;
  check_message(message, draft.protocol, diagnostics);
  for (const Diagnostic& fault : diagnostics.all()) {
    if (fault.severity != Severity::warning) refuse(fault.message, fault.fix);
  }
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

void require_distinct(std::span<const Message> messages) {
  std::set<Name> seen;
  for (const Message& message : messages) {
    if (seen.insert(message.name).second) continue;
    refuse(fmt::format("`{}` is named twice", message.name.text));
  }
}

void require_relay(std::span<const Message> messages) {
  require_distinct(messages);
  for (std::size_t i = 0; i < messages.size(); ++i) {
    const Message& message = messages[i];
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

void inherit_meanings(Message& heir, const Message& old, std::span<const Message> messages) {
  const Message rest = with_uncovered_meanings(old, messages);
  std::ranges::copy(rest.meanings, std::back_inserter(heir.meanings));
  std::ranges::copy(rest.conditional_meanings, std::back_inserter(heir.conditional_meanings));
}

void require_meanings_covered(const Message& old, std::span<const Message> messages) {
  const Message rest = with_uncovered_meanings(old, messages);
  if (rest.meanings.empty() && rest.conditional_meanings.empty()) return;
  const bool always = !rest.meanings.empty();
  const Meaning& meaning = always ? rest.meanings[0] : rest.conditional_meanings[0].meaning;
  refuse(
      fmt::format("`{}` means `{}`{}, and that is missing from {}", old.name.text, to_text(meaning),
                  always ? "" : " on a condition", enumerate(names_in(messages), "and")),
      fmt::format("add it to the meanings{}, or say what it has become: map {} -> …",
                  always ? "" : " with the same condition", to_text(meaning.subject)));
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

void require_stands_for(const Message& message, const Message& old) {
  require_same_sender(message, old);
  require_same_receiver(message, old);
  require_meanings_covered(old, {&message, 1});
  require_fields_supplied({&message, 1}, old);
}

std::vector<Message> messages_in(std::span<const Argument> names, const Draft& draft) {
  std::vector<Message> messages;
  messages.reserve(names.size());
  for (const Argument& name : names) messages.push_back(draft.message(as_name(name)));
  return messages;
}

Message successor_of(Message old, const Argument& argument, const Draft& draft) {
  if (auto declared = draft.new_message(argument)) return *declared;
  old.name = as_name(argument);
  return old;
}

}  // namespace reparley
