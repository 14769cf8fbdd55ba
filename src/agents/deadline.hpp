#pragma once

#include <reparley/connection.hpp>

#include <algorithm>
#include <chrono>

namespace reparley::agents {

using Clock = std::chrono::steady_clock;
using Deadline = Clock::time_point;

inline constexpr Deadline never = Deadline::max();

inline Deadline deadline_after(Timeout timeout) {
  const Deadline now = Clock::now();
  if (timeout >= std::chrono::floor<Timeout>(never - now)) return never;
  return now + std::max(timeout, Timeout::zero());
}

/// Rounded up, so that whoever waits this long does not wake early and spin.
inline Timeout time_until(Deadline deadline) {
  if (deadline == never) return forever;
  return std::max(std::chrono::ceil<Timeout>(deadline - Clock::now()), Timeout::zero());
}

}  // namespace reparley::agents
