#include "cli/commands/rollback.hpp"

#include <algorithm>

namespace reparley {

Exit run_command(const RollbackOptions& options) {
  Changes changes;
  const auto deployment = load_deployment(options, changes.diagnostics);
  if (changes.diagnostics.errors() > 0) return report(changes.diagnostics, options.format);
  const auto board = Switchboard::open(options, *deployment, changes.diagnostics);
  if (!board) return report(changes.diagnostics, options.format);

  // A party that came with the last version has none before it, which is no fault of the others.
  const auto can_go_back = [](const Offer& offer) { return offer.before.has_value(); };
  const bool some_can = std::ranges::any_of(board->offers(), can_go_back);
  for (const Offer& offer : board->offers()) {
    const bool is_named = std::ranges::count(options.parties, offer.party) > 0;
    if (can_go_back(offer) || is_named || !some_can)
      changes.add(board->ask(offer.party, rollback_request()));
  }
  return report(changes, "is back at", options.format);
}

}  // namespace reparley
