#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace reparley {

struct ChartRow {
  enum class Kind {
    arrow,    ///< A message from `lane` to `to`.
    sent,     ///< The agent of `lane` sends.
    deliver,  ///< The agent of `lane` is handed a message.
    fault,    ///< Something goes wrong at `lane`.
    retry,    ///< A dead letter enters the chain of `lane` again.
  };

  Kind kind = Kind::arrow;
  std::string conversation;
  std::size_t lane = 0;
  std::size_t to = 0;
  std::string label;  ///< The message's name, or the fault's code.
};

/// A sequence chart for a terminal, with time going down and each conversation's name at the left.
std::string draw_sequence_chart(std::span<const std::string> lanes, std::span<const ChartRow> rows);

/// How people are shown a conversation's name: "" has none of its own.
std::string conversation_label(const std::string& conversation);

}  // namespace reparley
