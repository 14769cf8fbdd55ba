#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>

#include "agents/client/frames.hpp"
#include "agents/deadline.hpp"

namespace reparley::agents {

/// What has come from the chain, on its way from arriving to being acknowledged.
///
/// An arrival is acknowledged once the program has finished with it, and the chain has stored what
/// the program had sent by then. A crash before that has it delivered again.
class Inbox {
 public:
  static constexpr Timeout ack_interval{1};

  bool empty() const { return arrived_.empty(); }

  /// Drops a duplicate, and a frame after a gap that the chain is going to fill.
  /// A numbered frame with no content known to us only fills its place.
  void add(ChainFrame frame);

  std::optional<Incoming> take();

  /// The program has finished with the first `count` that it took, and has sent `sent` messages.
  void finish(std::uint64_t count, std::uint64_t sent);

  /// Notes that the chain has stored this many of the program's messages.
  void release(std::uint64_t stored);

  std::optional<Position> ack_due() const;
  void mark_acknowledged(const Position& ack, Deadline now);

  /// While the program is quick and has more to take, one acknowledgement does for many arrivals.
  bool ack_can_wait(Deadline now) const { return !empty() && now < next_ack_time_; }

 private:
  /// A numbered frame that may not be acknowledged yet.
  struct Unsettled {
    std::uint64_t seq = 0;
    std::uint64_t arrival = 0;          ///< How many had arrived, with this one.
    std::optional<std::uint64_t> sent;  ///< What must be stored first; none until it is finished.
  };

  bool admit(const Position& position, std::optional<std::uint64_t> acked);

  std::string stream_;  ///< The chain's. The next three are numbers in it.
  std::uint64_t seen_ = 0;
  std::uint64_t settled_ = 0;
  std::uint64_t acknowledged_ = 0;
  std::deque<Unsettled> unsettled_;
  Deadline next_ack_time_;

  std::deque<Incoming> arrived_;
  std::uint64_t taken_ = 0;
};

}  // namespace reparley::agents
