#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "chain_runtime/transport/watchlist.hpp"

namespace reparley {

struct Arrival {
  std::string bytes;
  std::optional<std::string> sender;  ///< The party whose key it came with, if links have keys.
};

/// Carries frames between parties. It may lose, repeat and reorder them: links make up for that.
/// No call blocks.
class Transport {
 public:
  virtual ~Transport() = default;

  /// Whether a frame for `peer` would set out now. After a no, `watch` covers the change to a yes.
  virtual bool is_open(const std::string& peer) = 0;

  virtual void send(const std::string& peer, std::string_view frame) = 0;

  /// The next frame from any peer.
  virtual std::optional<Arrival> receive() = 0;

  /// Adds what tells that there is more to do. Call it after each round of the functions above.
  virtual void watch(Watchlist& list) = 0;
};

}  // namespace reparley
