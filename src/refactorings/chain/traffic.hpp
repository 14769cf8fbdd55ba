#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "refactorings/chain/lines.hpp"

namespace reparley {

/// Where messages can get to in a chain, if every condition can go both ways. It holds for the
/// chain as it was when it was made.
class ChainTraffic {
 public:
  /// With an agent of the first version, in a conversation of the last.
  static ChainTraffic usual(const LayeredChains& chains, const LayeredChain& chain);

  /// With an agent of any version, in a conversation that began on any.
  static ChainTraffic widest(const LayeredChains& chains, const LayeredChain& chain);

  /// What would come of the message that the kill at `position` stops, short of the lines that
  /// `other` traffic reaches.
  static ChainTraffic beyond_kill(const LayeredChains& chains, const LayeredChain& chain,
                                  std::size_t position, const ChainTraffic& other);

  bool reaches(std::size_t position) const { return arrivals_[position] > 0; }

  /// Whether just one emission, or one way into the chain, leads there.
  bool reaches_in_one_way(std::size_t position) const { return arrivals_[position] == 1; }

  /// The sends that reach the wire, and the receipts that reach the agent.
  const std::set<Route>& exits() const { return exits_; }

  /// The receipts that rise out of the top of this layer.
  std::set<Route> rising_from(std::size_t layer) const;

  /// Whether the line takes every message that it waits for, if that has this role at its other
  /// end.
  static bool always_takes(const LayeredChains& chains, const Line& line,
                           std::optional<RoleKey> peer);

 private:
  /// A receipt leaves the layers from `lowest` up to `highest`.
  struct Rise {
    Route route;
    std::size_t lowest = 0;
    std::size_t highest = 0;
  };

  ChainTraffic(const LayeredChains& chains, const LayeredChain& chain);

  void start_setup();
  void enter(Direction direction, std::size_t version);
  void travel(const Route& route, std::optional<RoleKey> peer, std::size_t layer, std::size_t gap);
  void arrive(std::size_t position);
  void react(std::size_t position);
  void come_to_rest();

  const LayeredChains& chains_;
  const LayeredChain& chain_;
  const ChainTraffic* other_ = nullptr;
  std::map<Route, std::vector<std::size_t>> takers_;
  std::map<Name, std::vector<std::size_t>> timeouts_;
  std::vector<std::size_t> arrivals_;
  std::vector<std::size_t> waiting_;  ///< Lines that were reached, and have yet to react.
  std::set<Route> exits_;
  std::vector<Rise> rises_;
};

}  // namespace reparley
