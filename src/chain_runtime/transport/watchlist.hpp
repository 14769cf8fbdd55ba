#pragma once

#include <optional>
#include <vector>

#include "support/duration.hpp"

namespace reparley {

/// What one thread waits for, collected afresh before each wait.
class Watchlist {
 public:
  enum class Until { readable, writable };

  void add(int descriptor, Until until = Until::readable) {
    items_.push_back({.descriptor = descriptor, .until = until});
  }
  void add(void* zmq_socket, Until until) {
    items_.push_back({.socket = zmq_socket, .until = until});
  }
  void wake_within(Duration time);

  /// May also return for no reason.
  void wait() const;

 private:
  struct Item {
    void* socket = nullptr;
    int descriptor = -1;
    Until until = Until::readable;
  };

  std::vector<Item> items_;
  std::optional<Duration> patience_;
};

}  // namespace reparley
