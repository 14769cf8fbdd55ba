#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocols/chain.hpp"
#include "protocols/facts.hpp"
#include "protocols/protocol.hpp"

/// A protocol's declarations with their names replaced by numbers.
namespace reparley {

/// A role through all versions, whatever each calls it.
using RoleId = std::uint32_t;

/// A version's place in its line, from 0.
using VersionId = std::uint32_t;

/// A message's name, shared by all versions and chains that use it.
using Symbol = std::uint32_t;

/// A formula over facts.
struct Condition {
  Formula::Kind kind = Formula::Kind::truth;
  FactId fact = 0;
  std::vector<Condition> operands;

  bool holds(const Facts& facts) const;

  /// Calls `visit(fact, negated)` for each atom.
  template <class Visit>
  void for_each_atom(Visit&& visit, bool negated = false) const {
    if (kind == Formula::Kind::atom) visit(fact, negated);
    for (const Condition& operand : operands) {
      operand.for_each_atom(visit, negated != (kind == Formula::Kind::negation));
    }
  }

  bool operator==(const Condition&) const = default;
};

struct PropositionRule {
  std::string name;
  FactId fact = 0;

  /// The conjunction that it reads as in the next version; empty if nothing there stands for it.
  std::vector<FactId> successors;
};

/// What can happen to a commitment. Each is a fact that stays once it holds.
enum class Milestone { created, discharged, released, transferred, cancelled, violated };

inline constexpr std::array milestones{Milestone::created,   Milestone::discharged,
                                       Milestone::released,  Milestone::transferred,
                                       Milestone::cancelled, Milestone::violated};

enum class CommitmentState {
  absent,
  conditional,
  detached,
  discharged,
  released,
  transferred,
  cancelled,
  violated,
};

/// The enumerator's own word. Stored and sent, so it never changes.
std::string_view name_of(Milestone milestone);
std::string_view name_of(CommitmentState state);

constexpr bool is_live(CommitmentState state) {
  return state == CommitmentState::conditional || state == CommitmentState::detached;
}

struct CommitmentRule {
  const Commitment* declared = nullptr;
  VersionId version = 0;
  FactId first_fact = 0;
  std::vector<RoleId> debtors;    ///< Sorted.
  std::vector<RoleId> creditors;  ///< Sorted.
  Condition antecedent;
  Condition consequent;

  /// What it reads as in the next version, if anything.
  const CommitmentRule* successor = nullptr;

  /// Its conditions in the next version's facts. What has no reading there is taken for granted in
  /// the antecedent, and for impossible in the consequent.
  Condition next_antecedent;
  Condition next_consequent;

  const std::string& name() const { return declared->name.text; }
  FactId fact(Milestone milestone) const { return first_fact + static_cast<FactId>(milestone); }
  CommitmentState state_in(const Facts& facts) const;
};

/// A meaning: the message gives a fact this value.
struct Effect {
  FactId fact = 0;
  bool value = true;
  const CommitmentRule* cancels = nullptr;  ///< Set for `CANCEL`, which may be a violation.
  std::uint64_t only_in = 0;  ///< For a conditional meaning, its bit among the message's cases.
};

struct MessageRule {
  const Message* declared = nullptr;
  std::uint32_t id = 0;  ///< Distinct among the messages of all versions.
  VersionId version = 0;
  Symbol type = 0;
  RoleId sender = 0;
  RoleId receiver = 0;
  Condition guard;
  std::vector<Effect> effects;

  /// In the first version: what the sender's agent has undertaken to wait for, besides the guard.
  Condition restraint;

  /// In the first version: the reactions with which the receiver's chain answers for its agent.
  std::vector<const Interceptor*> answers;

  const std::string& name() const { return declared->name.text; }
};

}  // namespace reparley
