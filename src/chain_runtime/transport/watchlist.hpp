#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "support/duration.hpp"

namespace reparley {

/// What is known of a ZeroMQ socket's input. Asking ZeroMQ costs two system calls, and a party has
/// half a dozen sockets, most of which have nothing in most turns.
class Lull {
 public:
  /// A receive has found nothing. Until the socket is next used, its descriptor will show any news.
  void begin() { drained_ = true; }
  void end() { *this = {}; }

  /// Whether the thread's last wait has watched the socket, and seen no news.
  bool lasts() const;

 private:
  friend class Watchlist;

  bool drained_ = false;
  std::uint64_t confirmed_by_ = 0;  ///< The number of a wait.
};

/// What one thread waits for, collected afresh before each wait.
class Watchlist {
 public:
  enum class Until { readable, writable };

  void add(int descriptor, Until until = Until::readable) {
    items_.push_back({.descriptor = descriptor, .until = until});
  }
  void add(void* zmq_socket, Until until, Lull& lull) {
    items_.push_back({.socket = zmq_socket, .lull = &lull, .until = until});
  }
  void wake_within(Duration time);

  /// May also return for no reason.
  void wait() const;

 private:
  struct Item {
    void* socket = nullptr;
    Lull* lull = nullptr;
    int descriptor = -1;
    Until until = Until::readable;
  };

  static bool is_ready(const Item& item);
  bool has_ready_socket() const;

  std::vector<Item> items_;
  std::optional<Duration> patience_;
};

}  // namespace reparley
