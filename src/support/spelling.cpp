#include "support/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "support/unicode.hpp"

namespace reparley {
namespace {

constexpr std::size_t longest_word = 100;  // The distance takes quadratic time.
constexpr std::size_t most_choices_listed = 8;

/// The insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  for (std::size_t j = 0; j < row.size(); ++j) row[j] = j;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, replace});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string> nearest_spelling(std::string_view typed,
                                            std::span<const std::string> candidates) {
  if (typed.size() > longest_word) return std::nullopt;
  const std::string folded = lower_case(typed);
  std::size_t too_far = (typed.size() + 1) / 3 + 1;
  std::optional<std::string> nearest;
  for (const std::string& candidate : candidates) {
    const auto [shorter, longer] = std::minmax({candidate.size(), typed.size()});
    if (longer - shorter >= too_far || candidate == typed) continue;
    if (const auto distance = edit_distance(folded, lower_case(candidate)); distance < too_far) {
      too_far = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string suggest(std::string_view typed, std::span<const std::string> candidates) {
  if (const auto nearest = nearest_spelling(typed, candidates)) {
    return fmt::format("did you mean `{}`?", *nearest);
  }
  if (candidates.empty() || candidates.size() > most_choices_listed) return "";
  return fmt::format("use {}", enumerate(candidates, "or"));
}

std::string enumerate(std::span<const std::string> words, std::string_view conjunction) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += i + 1 < words.size() ? ", " : fmt::format(" {} ", conjunction);
    text += fmt::format("`{}`", words[i]);
  }
  return text;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace reparley
