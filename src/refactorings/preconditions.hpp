#pragma once

#include <span>
#include <vector>

#include "refactorings/draft.hpp"

/// The checks that refactorings share. Each `require_` throws a `Refusal` if its name is not true.
namespace reparley {

void require_new_role(const Draft& draft, const Name& role);

void require_same_sender(const Message& message, const Message& old);
void require_same_receiver(const Message& message, const Message& old);

/// The messages have distinct names, and each is sent by the receiver of the one before.
void require_relay(std::span<const Message> messages);

/// The meanings of `old` that none of `messages` has.
std::vector<Meaning> uncovered_meanings(const Message& old, std::span<const Message> messages);

void require_meanings_covered(const Message& old, std::span<const Message> messages);

/// `source` declares each field that `messages` require, and with a type that fits each they
/// declare.
void require_fields_supplied(std::span<const Message> messages, const Message& source);

}  // namespace reparley
