#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "chain_runtime/transport/descriptor.hpp"
#include "chain_runtime/transport/watchlist.hpp"
#include "support/json.hpp"

namespace reparley {

/// Short JSON messages between a supervisor and a party's process, over a pair of packet sockets.
class SupervisorLine {
 public:
  explicit SupervisorLine(Descriptor socket) : socket_(std::move(socket)) {}

  /// Does nothing if the other end has gone.
  void send(const Json& message) const;

  /// For what a later message repeats: does nothing if it would have to wait.
  void offer(const Json& message) const;

  /// Text of any length. Each side waits for the other, and gives up if that has gone.
  void send_text(std::string_view text) const;
  std::optional<std::string> await_text() const;

  /// Never blocks.
  std::optional<Json> receive();

  /// Whether `receive` has found the other end gone.
  bool is_closed() const { return closed_; }

  void watch(Watchlist& list) const;

 private:
  Descriptor socket_;
  bool closed_ = false;
};

}  // namespace reparley
