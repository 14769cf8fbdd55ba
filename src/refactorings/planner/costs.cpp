#include "refactorings/planner/costs.hpp"

#include <string>

#include "support/unicode.hpp"

namespace reparley::planner {
namespace {

/// Unrelated names often share two letters in a row, and seldom three.
constexpr std::size_t letters_in_run = 3;
constexpr std::size_t most_runs = 64;

}  // namespace

int cost_of_renaming(const Name& old, std::span<const Name> successors) {
  const std::string name = lower_case(old.text);
  std::string news;
  for (const Name& successor : successors) news += lower_case(successor.text) + "\n";
  int cost = 0;
  for (std::size_t i = 0; i < most_runs && i + letters_in_run <= name.size(); ++i) {
    if (news.find(name.substr(i, letters_in_run)) == std::string::npos) cost += 2;
  }
  return cost;
}

}  // namespace reparley::planner
