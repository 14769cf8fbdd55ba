#include "support/duration.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "support/unicode.hpp"

namespace reparley {
namespace {

struct Unit {
  std::string_view symbol;
  Duration length;
};

constexpr std::array<Unit, 5> units{{{"d", std::chrono::days(1)},
                                     {"h", std::chrono::hours(1)},
                                     {"m", std::chrono::minutes(1)},
                                     {"s", std::chrono::seconds(1)},
                                     {"ms", Duration(1)}}};

constexpr Duration longest = std::chrono::days(36525);

}  // namespace

Result<Duration> parse_duration(std::string_view text) {
  const auto bad = [&](std::string_view problem) {
    return Error{"bad-duration", fmt::format("`{}` {}", abbreviated(text), problem)};
  };
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  std::string symbol = lower_case(text.substr(digits.size()));
  symbol.erase(0, symbol.find_first_not_of(' '));
  const auto* unit = std::ranges::find(units, symbol, &Unit::symbol);
  if (digits.empty() || unit == units.end()) {
    return bad("is no duration; write a whole number and ms, s, m, h or d, such as 30d");
  }
  Duration::rep count = 0;
  const bool fits = std::from_chars(digits.begin(), digits.end(), count).ec == std::errc{};
  if (!fits || count > longest / unit->length) return bad("is longer than a hundred years");
  if (count == 0) return bad("leaves no time at all");
  return count * unit->length;
}

std::string to_text(Duration duration) {
  const auto divides = [&](const Unit& unit) { return duration % unit.length == Duration(0); };
  const Unit& unit = *std::ranges::find_if(units, divides);
  return fmt::format("{}{}", duration / unit.length, unit.symbol);
}

std::string to_text(Instant instant) {
  const auto day = std::chrono::floor<std::chrono::days>(instant);
  const std::chrono::year_month_day date(day);
  const std::chrono::hh_mm_ss time(instant - day);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     time.hours().count(), time.minutes().count(), time.seconds().count(),
                     time.subseconds().count());
}

Instant current_instant() { return std::chrono::floor<Duration>(std::chrono::system_clock::now()); }

}  // namespace reparley
