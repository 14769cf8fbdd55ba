#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chain_runtime/store/records.hpp"
#include "support/result.hpp"

/// What the state files of a deployment say has happened. They are opened read-only, so their
/// parties may be running.
namespace reparley {

struct StateFile {
  std::string party;
  std::string path;
};

/// A message that moved, waits to, or died.
struct Move {
  /// Of the kind `send`, `wire`, `deliver` or `dead`. `peer` is the receiver of a `wire`.
  JournalEntry entry;
  std::string party;                ///< Whose chain it left, or died in.
  bool waiting = false;             ///< It is queued, and its receiver is not known to have it.
  std::optional<std::string> code;  ///< Of a dead letter.
};

/// The parties' journals as one, in which each move comes after those that led to it. With a
/// `conversation`, only those of that name or alias, and the set-up of their engagements.
Result<std::vector<Move>> read_moves(const std::vector<StateFile>& files,
                                     const std::optional<std::string>& conversation);

/// One commitment in one conversation.
struct LedgerLine {
  /// The first report of each state that it reached, in the order of its life. Never empty.
  std::vector<CommitmentEvent> life;

  const CommitmentEvent& latest() const { return life.back(); }
};

/// What the parties know together, by engagement, then by conversation in order of beginning.
Result<std::vector<LedgerLine>> read_ledger(const std::vector<StateFile>& files);

}  // namespace reparley
