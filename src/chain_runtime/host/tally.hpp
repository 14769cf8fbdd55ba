#pragma once

#include <cstddef>
#include <cstdint>

namespace reparley {

/// What a party has done since it started.
struct Tally {
  std::uint64_t inputs = 0;  ///< Grows with everything that it takes in.
  std::size_t faults = 0;    ///< Dead letters, and links that are halted now.

  Tally& operator+=(const Tally& other) {
    inputs += other.inputs;
    faults += other.faults;
    return *this;
  }

  bool operator==(const Tally&) const = default;
};

}  // namespace reparley
