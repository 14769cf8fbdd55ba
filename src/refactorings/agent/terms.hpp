#pragma once

#include <cstddef>
#include <vector>

#include "refactorings/chain/layered_chains.hpp"

/// What the agent designer's refactorings share. An agent speaks the first version, so that is
/// where they look up names. What is not there throws a `Refusal`.
namespace reparley {

const Message& agents_message(const Draft& draft, const Name& name);

/// The first version's name for a role, which may be given by its name in the draft too.
Name agents_role(LayeredChains& chains, const Name& role);

/// A guard that could stand on the first version's `message`.
Formula agents_guard(const Draft& draft, Message message, const Argument& guard);

/// What the migration at `index` says of the agent. The one in hand comes after the earlier ones.
AgentTerms terms_in(const Draft& draft, std::size_t index, const Name& role);

/// The guards that the agent has undertaken for a message so far, oldest first.
std::vector<Formula> undertaken(const Draft& draft, Direction direction, const Message& message);

/// The message's own guard, with all that its sender has narrowed it by.
Formula sending_guard(const Draft& draft, const Message& message);

/// The reactions that the agent has left to its chain so far.
std::vector<Interceptor> left_to_chain(const Draft& draft, const Name& role);

bool is_unsatisfiable(const Formula& formula);

/// Adds to what the migration in hand says of the sender, or of the receiver.
Change undertake(const Draft& draft, Direction direction, const Message& message, Formula guard);

}  // namespace reparley
