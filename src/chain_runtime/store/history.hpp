#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "chain_runtime/store/records.hpp"
#include "chain_runtime/store/state_file.hpp"
#include "support/result.hpp"

/// What the state files of a deployment say has happened. They are opened read-only, so their
/// parties may be running.
namespace reparley {

/// A message that moved, waits to, died, or was retried.
struct Move {
  /// Of the kind `send`, `wire`, `deliver`, `dead` or `retry`. `peer` is the receiver of a `wire`,
  /// and `cause` the dead letter of a `retry`.
  JournalEntry entry;
  std::string party;                 ///< Whose chain it left, or died in.
  bool waiting = false;              ///< It is queued, and its receiver is not known to have it.
  std::optional<std::string> code;   ///< Of a dead letter.
  std::optional<std::string> state;  ///< Of a dead letter.
};

/// The parties' journals as one, in which each move comes after those that led to it. With a
/// `conversation`, only those of that name or alias, and the set-up of their engagements.
Result<std::vector<Move>> read_moves(const std::vector<StateFile>& files,
                                     const std::optional<std::string>& conversation);

/// One commitment in one conversation.
struct LedgerLine {
  /// The first report of each state that it reached, in the order of its life. Never empty.
  std::vector<CommitmentEvent> life;
  std::optional<Instant> due;  ///< The last deadline that a party has set for it.

  const CommitmentEvent& latest() const { return life.back(); }
  bool is_open() const;
  bool was_violated() const;
};

/// What the parties know together, by engagement, then by conversation in order of beginning. With
/// a `conversation`, only of those with that name or alias.
Result<std::vector<LedgerLine>> read_ledger(const std::vector<StateFile>& files,
                                            const std::optional<std::string>& conversation = {});

/// The party for an engagement, a version, and a role as that version calls it.
using Casting = std::map<std::tuple<std::string, std::string, std::string>, std::string>;

/// The parties of these files, and those that they have exchanged a message with.
Result<Casting> read_casting(const std::vector<StateFile>& files);

}  // namespace reparley
