#pragma once

#include <cstdint>
#include <optional>

#include "chain_runtime/engine/engine.hpp"

/// What a chain can prove false of the facts that reach it. Refusing an honest message would be far
/// worse than missing a forgery, so each rule is one that no chain's own envelope can break.
namespace reparley {

/// All that a chain knows in one conversation.
struct Knowledge {
  const Facts& of_conversation;
  const Facts& of_setup;
};

/// For a fact that only this chain's messages can change, the highest count that it can have.
std::optional<std::uint32_t> own_count(const Program& program, const Seat& seat,
                                       const Knowledge& known, FactId fact);

/// Fails with `forged-fact`.
Status check_claims(const Program& program, const Seat& seat, const Knowledge& known,
                    const Envelope& envelope);

}  // namespace reparley
