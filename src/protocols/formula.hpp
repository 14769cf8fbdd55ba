#pragma once

#include <optional>
#include <vector>

#include "protocols/name.hpp"

namespace reparley {

enum class Action { set, clear, create, transfer, release, cancel };

constexpr bool acts_on_commitment(Action action) {
  return action != Action::set && action != Action::clear;
}

/// What a message does to a proposition or a commitment.
struct Meaning {
  Action action = Action::set;
  Name subject;

  auto operator<=>(const Meaning&) const = default;
};

/// A guard, or a commitment's antecedent or consequent.
struct Formula {
  enum class Kind { truth, falsity, atom, negation, conjunction, disjunction };

  Kind kind = Kind::truth;

  /// With `set`: the proposition holds. With an action on a commitment: that has happened.
  /// Never `clear`, which is written as a negation.
  Meaning atom;

  /// One for a negation, two or more for a conjunction or disjunction.
  std::vector<Formula> operands;

  static Formula of(Meaning atom);
  static Formula negation_of(Formula operand);

  /// Of any number of operands: one stands for itself, and none for truth.
  static Formula conjunction_of(std::vector<Formula> operands);

  bool operator==(const Formula&) const = default;
};

/// Every atom, in the order written, with repeats.
std::vector<Meaning> atoms_of(const Formula& formula);

/// Whether the two hold in exactly the same cases. Empty if deciding that would take too long.
std::optional<bool> equivalent(const Formula& a, const Formula& b);

}  // namespace reparley
