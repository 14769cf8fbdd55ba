#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "support/result.hpp"

namespace reparley {

using Duration = std::chrono::milliseconds;
using Instant = std::chrono::time_point<std::chrono::system_clock, Duration>;

/// Reads a whole number and a unit, such as "30d": `ms`, `s`, `m`, `h` or `d`, in any letter case.
/// Fails with `bad-duration`, also for zero and for more than a hundred years.
Result<Duration> parse_duration(std::string_view text);

/// In the largest unit that gives a whole number.
std::string to_text(Duration duration);

/// As RFC 3339 in UTC: "2026-01-31T09:30:00.000Z".
std::string to_text(Instant instant);

Instant current_instant();

}  // namespace reparley
