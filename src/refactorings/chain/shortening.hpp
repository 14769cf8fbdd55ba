#pragma once

#include <cstddef>
#include <string>

#include "refactorings/chain/traffic.hpp"

/// The two ways to make a chain shorter. Neither changes what it does for an agent of any version,
/// in a conversation of any version.
namespace reparley {

/// Drops the lines that nothing reaches, and those that only pass their message on. False if there
/// are none.
bool drop_dead_lines(const LayeredChains& chains, LayeredChain& chain);

/// The reaction at `maker`, with the one that takes what it makes on `route`.
class Merger {
 public:
  Merger(const LayeredChains& chains, LayeredChain& chain, std::size_t maker, Route route);

  /// Why the two cannot become one. Empty if they can. `traffic` is the chain's widest.
  std::string obstacle(const ChainTraffic& traffic) const;

  /// The maker does what the taker did, and the taker goes.
  void merge();

 private:
  const Emission& emission() const;
  bool can_follow_edits() const;
  bool meets_the_same_lines(const Route& made) const;

  const LayeredChains& chains_;
  std::vector<Line>& lines_;
  std::size_t maker_;
  Route route_;
  std::size_t operation_ = 0;  ///< The maker's emission.
  std::size_t taker_;          ///< The maker itself if there is none.
};

}  // namespace reparley
