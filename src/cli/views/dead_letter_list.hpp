#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "chain_runtime/store/dead_letters.hpp"
#include "support/json.hpp"

namespace reparley {

/// A row for each of what `list_dead_letters` gives, with its reason, body and calls below it.
std::string draw_dead_letters(const std::vector<Json>& letters);

/// What `dead retry` or `dead drop` has done at one party.
struct DeadOutcome {
  std::string party;
  DeadLetters::Fate fate = DeadLetters::Fate::retry;
  bool is_running = false;
  std::vector<std::uint64_t> decided;
  std::vector<std::uint64_t> skipped;  ///< They can only be dropped.
  std::uint64_t died_again = 0;
};

std::string describe(const DeadOutcome& outcome);
Json encode(const DeadOutcome& outcome);

}  // namespace reparley
