#pragma once

#include <cstddef>
#include <cstdint>
#include <map>

namespace reparley::agents {

/// Which numbers of one stream have arrived.
///
/// A gap is what a broken connection swallowed. A chain that redelivers will fill it, and one that
/// does not never will. Nothing says which kind this is, so a gap holds up no delivery, but does
/// hold back the acknowledgement that would make the chain forget what is missing.
class SeenNumbers {
 public:
  /// False for a duplicate.
  bool add(std::uint64_t seq);

  /// The ends of the run of numbers before the first gap, or 0 if none has arrived.
  std::uint64_t first() const { return runs_.empty() ? 0 : runs_.begin()->first; }
  std::uint64_t complete_to() const { return runs_.empty() ? 0 : runs_.begin()->second; }

 private:
  static constexpr std::size_t max_runs = 1024;

  bool insert(std::uint64_t seq);
  void close_first_gap();

  std::map<std::uint64_t, std::uint64_t> runs_;  ///< From the first of each run to its last.
  std::uint64_t latest_ = 0;
};

}  // namespace reparley::agents
