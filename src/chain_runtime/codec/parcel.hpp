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

/// Items that follow one another in a link. They are stored and sent together.
struct Parcel {
  std::uint64_t first = 0;
  Cursor last;  ///< Its mark is that of them all.
  Json items;   ///< A list.

  std::size_t count() const { return last.seq + 1 - first; }

  bool operator==(const Parcel&) const = default;
};

}  // namespace reparley
