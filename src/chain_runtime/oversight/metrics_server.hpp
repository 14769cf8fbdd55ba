#pragma once

#include <functional>
#include <future>
#include <memory>
#include <string>

#include "chain_runtime/deployment/address.hpp"
#include "support/result.hpp"

namespace httplib {
class Server;
}  // namespace httplib

namespace reparley {

/// Answers `GET /metrics` on a thread of its own, one request at a time.
class MetricsServer {
 public:
  /// Is called on that thread.
  using Scrape = std::function<Result<std::string>()>;

  explicit MetricsServer(Scrape scrape);
  MetricsServer(const MetricsServer&) = delete;
  MetricsServer& operator=(const MetricsServer&) = delete;

  /// Waits for the request in hand.
  ~MetricsServer();

  /// Gives the URL, with the real port. Fails with `address-busy` or `cannot-listen`.
  Result<std::string> listen(const Address& address);

 private:
  Result<int> bind(const Address& address);
  void start_thread();

  std::unique_ptr<httplib::Server> server_;
  std::future<void> serving_;
};

}  // namespace reparley
