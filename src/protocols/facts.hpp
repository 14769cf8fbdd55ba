#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace reparley {

/// Numbers a proposition, or an event in a commitment's life, of one version.
using FactId = std::uint32_t;

/// What is known to have happened: for each fact, how often it has changed. Odd means that it
/// holds. Counts only grow, so two pasts merge in any order to the same result.
class Facts {
 public:
  struct Entry {
    FactId fact = 0;
    std::uint32_t count = 0;

    auto operator<=>(const Entry&) const = default;
  };

  std::uint32_t count(FactId fact) const;
  bool holds(FactId fact) const { return count(fact) % 2 == 1; }

  /// Counts one change, unless the fact has that value already.
  void make(FactId fact, bool value);

  /// Raises a count to at least `count`.
  void raise(FactId fact, std::uint32_t count);

  /// Takes the larger count of each fact.
  void merge(const Facts& other);

  /// Whether merging `other` would change nothing.
  bool includes(const Facts& other) const;

  /// The facts whose count is not zero, in order.
  std::span<const Entry> entries() const { return entries_; }

  auto operator<=>(const Facts&) const = default;

 private:
  std::vector<Entry> entries_;
};

inline Facts merged(Facts a, const Facts& b) {
  a.merge(b);
  return a;
}

}  // namespace reparley
