#pragma once

#include <vector>

#include "protocols/chain.hpp"
#include "protocols/protocol.hpp"
#include "refactorings/editor.hpp"

/// Lets a refactoring write its interceptors much as the language does:
/// `on(snd(old), {snd(renamed)})`.
namespace reparley {

Passage snd(const Message& message);
Passage rcv(const Message& message);
Passage rcv_init();

Interceptor on(Passage trigger, const std::vector<Passage>& emissions);

/// Has the receiver of each message but the last answer it by sending the next.
void push_forwarding(Editor& editor, const std::vector<Message>& relay);

/// The replacements take the place of the first of the old messages, and the others leave.
void replace_all(Editor& editor, const std::vector<Message>& olds,
                 const std::vector<Message>& replacements);

}  // namespace reparley
