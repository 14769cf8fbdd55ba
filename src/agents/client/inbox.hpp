#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <set>
#include <string>

#include "agents/client/frames.hpp"
#include "agents/client/seen_numbers.hpp"

namespace reparley::agents {

/// What has come from the chain, on its way from arriving to being acknowledged.
///
/// An arrival is acknowledged once the program has finished with it, and the chain has stored the
/// replies: what the program sent meanwhile. A crash before then has it delivered again.
class Inbox {
 public:
  bool empty() const { return arrived_.empty(); }

  /// Drops duplicates. A numbered frame with no content known to us only fills its place.
  void add(const std::optional<Position>& position, std::optional<Incoming> content);

  /// `sent` is how many messages the program has sent so far. `finish` comes before every `take`.
  std::optional<Incoming> take(std::uint64_t sent);
  void finish(std::uint64_t sent);

  /// Notes that the chain has stored this many of the program's messages.
  void release(std::uint64_t stored);

  std::optional<Position> ack_due() const;
  void mark_acknowledged(const Position& ack) { acknowledged_ = ack.seq; }

 private:
  struct Arrival {
    Position position;
    Incoming content;
  };

  struct Taken {
    Position position;
    std::uint64_t sent = 0;
  };

  void close(const Position& position);

  std::string stream_;
  SeenNumbers seen_;
  std::set<std::uint64_t> open_;  ///< Seen, and not to be acknowledged yet.
  std::uint64_t acknowledged_ = 0;

  std::deque<Arrival> arrived_;
  std::optional<Taken> in_hand_;
  std::deque<Taken> replied_to_;
};

}  // namespace reparley::agents
