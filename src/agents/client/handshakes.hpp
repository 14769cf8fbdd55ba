#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace reparley::agents {

/// Tells from a socket's handshakes that the chain does not let the agent in. ZeroMQ says so only
/// to a monitor, and goes on taking frames to send.
class Handshakes {
 public:
  /// A chain that has another key than we think just hangs up. So does one that dies just then,
  /// and a tunnel to one that is down, which is the likelier cause once the keys have worked.
  /// ZeroMQ tries about seven times a second.
  static constexpr int hang_ups_at_first = 20;
  static constexpr int hang_ups_later = 400;

  /// The events to `note`.
  static const int events;

  void note(std::uint16_t event);

  /// Why the agent is not let in, once for each time that this has become clear.
  std::optional<std::string_view> take_refusal();

 private:
  std::optional<std::string_view> refusal_;
  int hang_ups_ = 0;
  int most_hang_ups_ = hang_ups_at_first;
};

}  // namespace reparley::agents
