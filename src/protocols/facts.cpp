#include "protocols/facts.hpp"

#include <algorithm>

namespace reparley {

std::uint32_t Facts::count(FactId fact) const {
  const auto entry = std::ranges::lower_bound(entries_, fact, {}, &Entry::fact);
  return entry != entries_.end() && entry->fact == fact ? entry->count : 0;
}

void Facts::make(FactId fact, bool value) {
  if (holds(fact) != value) raise(fact, count(fact) + 1);
}

void Facts::raise(FactId fact, std::uint32_t count) {
  const auto entry = std::ranges::lower_bound(entries_, fact, {}, &Entry::fact);
  if (entry != entries_.end() && entry->fact == fact) {
    entry->count = std::max(entry->count, count);
  } else if (count > 0) {
    entries_.insert(entry, {fact, count});
  }
}

void Facts::merge(const Facts& other) {
  if (entries_.empty()) {
    entries_ = other.entries_;
    return;
  }
  for (const Entry& entry : other.entries_) raise(entry.fact, entry.count);
}

bool Facts::includes(const Facts& other) const {
  return std::ranges::all_of(other.entries_,
                             [&](const Entry& entry) { return count(entry.fact) >= entry.count; });
}

}  // namespace reparley
