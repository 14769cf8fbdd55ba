#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "chain_runtime/store/dead_letters.hpp"
#include "chain_runtime/store/state_file.hpp"
#include "support/json.hpp"

/// What an operator can see of dead letters, and how a decision on them reaches a party.
namespace reparley {

namespace operator_command {
inline constexpr const char* list_dead = "list-dead";
inline constexpr const char* decide_dead = "decide-dead";
}  // namespace operator_command

struct DeadDecision {
  DeadLetters::Fate fate = DeadLetters::Fate::retry;
  std::vector<std::uint64_t> numbers;
};

Json encode(const DeadDecision& decision);
Result<DeadDecision> decode_dead_decision(const Json& request);

/// The next kept ones after the number `after`, as a list that is empty only at the end. They
/// lack all that may hold a secret: their content, and the arguments and results of their calls.
Result<Json> list_dead_letters(const StateFile& file, std::uint64_t after);

/// For a party that is stopped, and whose lock the caller holds. It touches only `dead_letters`.
Status decide_in_file(const StateFile& file, const DeadDecision& decision);

}  // namespace reparley
