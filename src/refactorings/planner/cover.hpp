#pragma once

#include <cstddef>
#include <vector>

namespace reparley::planner {

/// Some items, each numbered from 0, and what it costs to account for them together.
struct Tile {
  std::vector<std::size_t> items;  ///< At least one.
  int cost = 0;
};

/// Tiles, by their numbers, that hold each item exactly once.
struct Cover {
  std::vector<std::size_t> tiles;
  int cost = 0;
};

/// Up to `wanted` covers, cheapest first. It looks at the most promising tiles first, and after
/// `effort` looks gives the best so far.
std::vector<Cover> cheapest_covers(std::size_t items, const std::vector<Tile>& tiles,
                                   std::size_t wanted, std::size_t effort);

}  // namespace reparley::planner
