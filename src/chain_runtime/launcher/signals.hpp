#pragma once

#include "chain_runtime/transport/descriptor.hpp"
#include "chain_runtime/transport/watchlist.hpp"

namespace reparley {

/// Turns the signals that matter into something to wait for, for the rest of the process's life.
/// Make it before any thread, socket or child.
class Signals {
 public:
  Signals();

  /// Wakes for a request to stop, and for the end of a child.
  void watch(Watchlist& list) const { list.add(pending_.number()); }

  /// Whether SIGINT, SIGTERM or SIGHUP has come. Look for ended children after this, not before.
  bool stop_requested();

 private:
  Descriptor pending_;
  bool stop_requested_ = false;
};

}  // namespace reparley
