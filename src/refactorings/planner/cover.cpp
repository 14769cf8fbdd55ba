#include "refactorings/planner/cover.hpp"

#include <algorithm>
#include <limits>
#include <map>

namespace reparley::planner {
namespace {

/// Branch and bound. Every cover pays at least each item's least share of any tile, so only what a
/// tile costs in excess of those shares tells covers apart.
class Search {
 public:
  Search(std::size_t items, const std::vector<Tile>& tiles, std::size_t wanted, std::size_t effort)
      : tiles_(tiles), wanted_(wanted), effort_(effort), starting_at_(items), covered_(items) {
    std::vector<int> shares(items, std::numeric_limits<int>::max());
    for (const Tile& tile : tiles) {
      const int share = tile.cost / static_cast<int>(tile.items.size());
      for (const std::size_t item : tile.items) shares[item] = std::min(shares[item], share);
    }
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      int excess = tiles[i].cost;
      for (const std::size_t item : tiles[i].items) excess -= shares[item];
      starting_at_[std::ranges::min(tiles[i].items)].emplace_back(excess, i);
    }
    for (auto& candidates : starting_at_) std::ranges::sort(candidates);
  }

  std::vector<Cover> run() {
    extend(0, 0);
    std::vector<Cover> covers;
    covers.reserve(best_.size());
    for (auto& [excess, cover] : best_) covers.push_back(std::move(cover));
    return covers;
  }

 private:
  void extend(std::size_t item, int excess) {
    while (item < covered_.size() && covered_[item] != 0) ++item;
    if (item == covered_.size()) {
      best_.emplace(excess, cover_);
      if (best_.size() > wanted_) best_.erase(std::prev(best_.end()));
      return;
    }
    for (const auto& [more, number] : starting_at_[item]) {
      if (effort_ == 0 || (best_.size() == wanted_ && excess + more >= best_.rbegin()->first))
        return;
      --effort_;
      const Tile& tile = tiles_[number];
      if (overlaps(tile)) continue;
      mark(tile, 1);
      cover_.tiles.push_back(number);
      cover_.cost += tile.cost;
      extend(item + 1, excess + more);
      cover_.cost -= tile.cost;
      cover_.tiles.pop_back();
      mark(tile, 0);
    }
  }

  bool overlaps(const Tile& tile) const {
    return std::ranges::any_of(tile.items, [&](std::size_t item) { return covered_[item] != 0; });
  }

  void mark(const Tile& tile, char covered) {
    for (const std::size_t item : tile.items) covered_[item] = covered;
  }

  const std::vector<Tile>& tiles_;
  std::size_t wanted_;
  std::size_t effort_;

  /// For each item, the excess and number of each tile whose least item it is.
  std::vector<std::vector<std::pair<int, std::size_t>>> starting_at_;

  std::vector<char> covered_;
  Cover cover_;
  std::multimap<int, Cover> best_;  ///< By excess.
};

}  // namespace

std::vector<Cover> cheapest_covers(std::size_t items, const std::vector<Tile>& tiles,
                                   std::size_t wanted, std::size_t effort) {
  return Search(items, tiles, wanted, effort).run();
}

}  // namespace reparley::planner
