#pragma once

#include <zmq.hpp>

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "chain_runtime/transport/gate.hpp"

namespace reparley {

/// Answers ZeroMQ's questions (ZAP, RFC 27) on whom to let in, for all sockets of a context. It has
/// its own thread, so that no handshake waits for a commit.
class Gatekeeper {
 public:
  explicit Gatekeeper(zmq::context_t& context);
  Gatekeeper(const Gatekeeper&) = delete;
  Gatekeeper& operator=(const Gatekeeper&) = delete;

  /// Shuts the context down, so it must be the last thing that uses it.
  ~Gatekeeper();

  /// Makes `socket` a CURVE server behind `gate`. The `User-Id` of a message is then its key.
  void guard(zmq::socket_t& socket, const std::shared_ptr<Gate>& gate);

 private:
  void serve();
  void answer_one();
  std::shared_ptr<Gate> gate_of(const std::string& domain);

  zmq::context_t& context_;
  zmq::socket_t questions_;
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<Gate>> gates_;  ///< By ZAP domain.
  std::thread thread_;
};

}  // namespace reparley
