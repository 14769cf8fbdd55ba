#include "agents/client/handshakes.hpp"

#include <zmq.h>

#include <utility>

namespace reparley::agents {

const int Handshakes::events = ZMQ_EVENT_HANDSHAKE_SUCCEEDED | ZMQ_EVENT_HANDSHAKE_FAILED_AUTH |
                               ZMQ_EVENT_HANDSHAKE_FAILED_PROTOCOL |
                               ZMQ_EVENT_HANDSHAKE_FAILED_NO_DETAIL;

void Handshakes::note(std::uint16_t event) {
  if (event == ZMQ_EVENT_HANDSHAKE_SUCCEEDED) {
    refusal_.reset();
    hang_ups_ = 0;
    most_hang_ups_ = hang_ups_later;
  } else if (event == ZMQ_EVENT_HANDSHAKE_FAILED_AUTH) {
    refusal_ = "it does not accept this agent's key";
  } else if (event == ZMQ_EVENT_HANDSHAKE_FAILED_PROTOCOL) {
    refusal_ = "one of the two uses keys and the other does not";
  } else if (++hang_ups_ >= most_hang_ups_) {
    refusal_ = "it keeps hanging up, as it does when `chain_key` is not its public key";
    hang_ups_ = 0;
  }
}

std::optional<std::string_view> Handshakes::take_refusal() {
  return std::exchange(refusal_, std::nullopt);
}

}  // namespace reparley::agents
