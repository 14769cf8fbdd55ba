#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "refactorings/refactoring.hpp"

/// What the refactorings of propositions, commitments and guards share. The two kinds of fact have
/// one set of names.
namespace reparley::library {

const Name& proposition_named(const Name& name, const Draft& draft);
const Commitment& commitment_named(const Name& name, const Draft& draft);

/// No fact has the name, unless it is of the same kind and came with the declared target.
void require_new_proposition(const Name& name, const Draft& draft);
void require_new_commitment(const Name& name, const Draft& draft);

/// No message means it, so giving its name to another fact confuses nothing.
void require_unmeant(const Name& fact, const Draft& draft);

/// No guard, no other commitment and no `map` names it.
void require_unneeded(const Name& fact, const Draft& draft);

/// None of them acts on a commitment, which would then be lost on the other party.
void require_no_commitment_acts(std::span<const Message> messages);

/// An option that names messages, and what they come to mean.
struct Deed {
  std::string_view option;
  Action action = Action::set;
};

/// The messages that the options name, each with its new meaning.
std::vector<Message> with_meanings(const Name& fact, std::span<const Deed> deeds,
                                   const Arguments& arguments, const Draft& draft);

/// Takes the fact out of the protocol, and out of every message's meanings.
void forget(const Name& fact, Protocol& protocol);

/// Refuses where deciding it would take too long.
bool implies(const Formula& premise, const Formula& conclusion);

/// The operands of a conjunction or a disjunction, or else the formula alone.
std::vector<Formula> operands_of(Formula::Kind kind, const Formula& formula);

/// One flat conjunction or disjunction, with no operand twice.
Formula combined(Formula::Kind kind, const std::vector<Formula>& formulas);

}  // namespace reparley::library
