#pragma once

#include <span>
#include <vector>

#include "refactorings/arguments.hpp"
#include "refactorings/draft.hpp"

/// The checks that refactorings share. Each `require_` throws a `Refusal` if its name is not true.
namespace reparley {

void require_new_role(const Draft& draft, const Name& role);

/// The role sends or receives the message.
void require_party_to(const Name& role, const Message& message);

/// It names only what the draft declares, and its meanings agree with one another.
void require_consistent(const Message& message, const Draft& draft);

void require_same_sender(const Message& message, const Message& old);
void require_same_receiver(const Message& message, const Message& old);

void require_distinct(std::span<const Message> messages);

/// The messages have distinct names, and each is sent by the receiver of the one before.
void require_relay(std::span<const Message> messages);

/// Gives `heir` the meanings of `old`, conditional ones too, that none of `messages` has.
void inherit_meanings(Message& heir, const Message& old, std::span<const Message> messages);

/// A conditional meaning is covered only by one with the same condition.
void require_meanings_covered(const Message& old, std::span<const Message> messages);

/// `source` declares each field that `messages` require, and with a type that fits each they
/// declare.
void require_fields_supplied(std::span<const Message> messages, const Message& source);

/// All of the above that one message needs to take the place of another.
void require_stands_for(const Message& message, const Message& old);

/// The draft's messages of these names.
std::vector<Message> messages_in(std::span<const Argument> names, const Draft& draft);

/// The message that the argument spells out or the target declares, or else `old` under a new name.
Message successor_of(Message old, const Argument& argument, const Draft& draft);

}  // namespace reparley
