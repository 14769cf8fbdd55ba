#pragma once

#include <cstdint>
#include <vector>

#include "verification/explorer/setting.hpp"

namespace reparley::explorer {

/// One step of one party.
struct Move {
  enum class Kind : std::uint8_t {
    start,    ///< Its chain gets `init`.
    send,     ///< Its agent sends, and its chain handles that.
    arrive,   ///< Its chain handles the first message on a link.
    read,     ///< Its agent sees the first delivery that it has not.
    timeout,  ///< One of its chain's timers is due.
  };

  Kind kind = Kind::start;
  RoleId role = 0;
  RoleId from = 0;                  ///< Of an arrival.
  ConversationId conversation = 0;  ///< Of a send or a timeout.
  std::uint32_t utterance = 0;      ///< Of a send; of a timeout, which running timer.
  std::uint32_t body = 0;           ///< Of a send: which of the utterance's.

  /// Which of its outcomes, where conditions on unknown data go both ways.
  std::uint32_t branch = 0;

  bool operator==(const Move&) const = default;
};

using Moves = std::vector<Move>;

}  // namespace reparley::explorer
