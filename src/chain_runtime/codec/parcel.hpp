#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "support/json.hpp"

namespace reparley {

/// How deep a frame or a stored value is read: more than any body with all that is put around it.
inline constexpr std::size_t deepest_encoding = 4096;

/// A place in one direction of a link.
struct Cursor {
  std::uint64_t seq = 0;  ///< Items count from 1.

  /// Random for each run of the sender. A store that was rolled back uses numbers a second time,
  /// but with another mark, and that is how it is found out.
  std::string mark;

  bool operator==(const Cursor&) const = default;
};

/// An encoded item at its place in a link.
struct Parcel {
  Cursor cursor;
  Json item;

  bool operator==(const Parcel&) const = default;
};

}  // namespace reparley
