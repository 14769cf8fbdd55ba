#include "chain_runtime/engine/forgery.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "protocols/notation.hpp"

namespace reparley {
namespace {

Error forged(const MessageRule& message, const std::string& claim) {
  return {"forged-fact", fmt::format("the facts that came with `{}` {}", message.name(), claim)};
}

/// `fact` is one of the version's.
std::string fact_to_text(const Version& version, FactId fact) {
  const auto proposition = std::ranges::find(version.propositions, fact, &PropositionRule::fact);
  if (proposition != version.propositions.end()) return fmt::format("`{}`", proposition->name);
  const auto commitment = std::ranges::find_if(
      version.commitments, [&](const auto& each) { return fact <= each.fact(milestones.back()); });
  return fmt::format("`{}` being {}", commitment->name(),
                     name_of(milestones.at(fact - commitment->first_fact)));
}

bool can_make(const MessageRule& message, FactId fact, bool value) {
  return std::ranges::any_of(message.effects, [&](const Effect& effect) {
    return effect.fact == fact && effect.value == value;
  });
}

/// Whether `condition` can have been `wanted` just before the envelope's message had its meanings.
bool may_have_been(bool wanted, const Condition& condition, const Envelope& envelope) {
  using enum Formula::Kind;
  const auto operand_may = [&](const Condition& operand) {
    return may_have_been(wanted != (condition.kind == negation), operand, envelope);
  };
  if (condition.kind == atom) {
    return envelope.facts.holds(condition.fact) == wanted ||
           can_make(*envelope.message, condition.fact, !wanted);
  }
  if (condition.kind == truth || condition.kind == falsity) {
    return wanted == (condition.kind == truth);
  }
  const bool needs_all = wanted == (condition.kind == conjunction);
  return needs_all ? std::ranges::all_of(condition.operands, operand_may)
                   : std::ranges::any_of(condition.operands, operand_may);
}

/// A chain that makes a message up, or reads facts through `map`, can count more changes than their
/// author has made. It does that only to versions older than its wire. But "" runs in the last
/// version, and its facts ride along in the conversations of every other.
bool counts_are_exact(const Program& program, VersionId wire) {
  return wire == program.last_version() || !program.version(program.last_version()).has_setup;
}

std::optional<FactId> find_overstated(const Program& program, const Seat& seat,
                                      const Knowledge& known, const Facts& claimed) {
  if (!counts_are_exact(program, seat.wire)) return std::nullopt;
  for (const auto& [fact, count] : claimed.entries()) {
    const auto own = own_count(program, seat, known, fact);
    if (own && count > *own && program.sole_author(fact)->version == seat.wire) return fact;
  }
  return std::nullopt;
}

std::optional<FactId> find_unmeant(const Envelope& envelope) {
  for (const Effect& effect : envelope.message->effects) {
    if (effect.only_in == 0 && envelope.facts.holds(effect.fact) != effect.value &&
        !can_make(*envelope.message, effect.fact, !effect.value)) {
      return effect.fact;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::uint32_t> own_count(const Program& program, const Seat& seat,
                                       const Knowledge& known, FactId fact) {
  const auto author = program.sole_author(fact);
  if (!author || author->role != seat.role || author->version < seat.speaks.value_or(0)) {
    return std::nullopt;
  }
  return std::max(known.of_conversation.count(fact), known.of_setup.count(fact));
}

Status check_claims(const Program& program, const Seat& seat, const Knowledge& known,
                    const Envelope& envelope) {
  const MessageRule& message = *envelope.message;
  const Version& version = program.version(message.version);
  if (const auto fact = find_overstated(program, seat, known, envelope.facts)) {
    return forged(message,
                  fmt::format("count a change to {} that only `{}` can make, and it has not",
                              fact_to_text(version, *fact), version.role_names[seat.role]));
  }
  if (const auto fact = find_unmeant(envelope)) {
    return forged(message, fmt::format("deny what it means for {}", fact_to_text(version, *fact)));
  }
  if (!may_have_been(true, message.guard, envelope)) {
    return forged(message,
                  fmt::format("contradict its guard [{}]", to_text(message.declared->guard)));
  }
  return {};
}

}  // namespace reparley
