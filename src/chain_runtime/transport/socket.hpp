#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "chain_runtime/deployment/address.hpp"
#include "chain_runtime/transport/watchlist.hpp"
#include "support/result.hpp"

namespace reparley {

/// Who is connected.
struct Presence {
  /// A peer that has left may be counted for this long, while another connection is being set up.
  static constexpr Duration longest_overcount = std::chrono::seconds(1);

  std::size_t peers = 0;
  std::uint64_t connections = 0;  ///< How many there have ever been.

  bool operator==(const Presence&) const = default;
};

/// A ZeroMQ socket that never blocks, and queues nothing for a peer that is not there. It belongs
/// to one thread.
class Socket {
 public:
  enum class Kind { dealer, push, pull };

  struct Options {
    int queue = 1000;  ///< Messages in each direction, for each peer.

    /// A larger frame drops its connection without a word, so this is only the last defence.
    std::int64_t largest_frame = -1;

    bool counts_peers = false;  ///< For `presence`, on a socket that listens.
  };

  struct Message {
    std::string bytes;  ///< Of all its parts.
    bool multipart = false;
  };

  Socket(Kind kind, const Options& options);
  Socket(Socket&& other) noexcept;
  Socket& operator=(Socket&& other) noexcept;
  ~Socket();

  /// Gives the address with its real port. Fails with `address-busy` or `cannot-listen`.
  Result<Address> listen(const Address& address);

  /// Keeps trying, and connects again whenever the connection breaks.
  void connect(const Address& address);

  bool can_send() const;

  /// True means queued, and no more than that.
  bool send(std::string_view frame);

  std::optional<Message> receive();

  Presence presence();

  /// Whether `presence` may have changed since it was last asked.
  bool presence_is_stale() const;

  void watch(Watchlist& list, Watchlist::Until until) const;
  void watch_presence(Watchlist& list) const;

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace reparley
