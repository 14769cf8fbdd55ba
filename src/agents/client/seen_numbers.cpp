#include "agents/client/seen_numbers.hpp"

#include <iterator>
#include <utility>

namespace reparley::agents {

bool SeenNumbers::add(std::uint64_t seq) {
  const bool is_new = insert(seq);
  // A chain that goes back starts at the oldest frame it has, so no earlier gap will be filled.
  const bool went_back = seq <= std::exchange(latest_, seq);
  while (runs_.size() > max_runs || (went_back && complete_to() < seq)) close_first_gap();
  return is_new;
}

bool SeenNumbers::insert(std::uint64_t seq) {
  const auto after = runs_.upper_bound(seq);
  const auto before = after == runs_.begin() ? runs_.end() : std::prev(after);
  if (before != runs_.end() && before->second >= seq) return false;

  const bool extends = before != runs_.end() && before->second + 1 == seq;
  std::uint64_t& last = extends ? before->second : runs_[seq];
  last = seq;
  if (after != runs_.end() && after->first == seq + 1) {
    last = after->second;
    runs_.erase(after);
  }
  return true;
}

void SeenNumbers::close_first_gap() {
  const auto second = std::next(runs_.begin());
  runs_.begin()->second = second->second;
  runs_.erase(second);
}

}  // namespace reparley::agents
