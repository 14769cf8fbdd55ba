#pragma once

#include <reparley/connection.hpp>
#include <zmq.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "support/json.hpp"

namespace reparley::agents {

/// Every wait in these tests gives up after this, so that a hang fails its test.
inline constexpr Timeout patience{60'000};

/// The chain's end of a real socket, which says and hears only what a test tells it to.
class ScriptedChain {
 public:
  /// Listens on a free port. With a secret key, as a CURVE server that asks `judge_key`.
  explicit ScriptedChain(std::string secret_key = "");

  const std::string& address() const { return address_; }

  /// Loses whatever was on its way, and later listens at the same address again.
  void stop();
  void start();

  /// Lets the next agent in or not, and returns its public key.
  std::string judge_key(bool admitted);

  void send(std::string_view frame);
  void deliver(std::string_view type, std::uint64_t seq, std::string_view stream = "s");
  void acknowledge(const Json& frame);

  /// The next frame. Throws if none comes.
  Json receive();
  std::optional<Json> try_receive(Timeout timeout);

  /// The next message with this number, skipping any other frames.
  Json receive_seq(std::int64_t seq);

 private:
  std::string address_ = "tcp://127.0.0.1:0";
  std::string secret_key_;
  std::optional<zmq::context_t> context_;
  zmq::socket_t zap_;
  zmq::socket_t socket_;
};

/// The JSON text of a member, or "" if there is none.
std::string member(const Json& frame, std::string_view key);

}  // namespace reparley::agents
