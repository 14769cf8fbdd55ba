#include "chain_runtime/oversight/metrics_server.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include <csignal>
#include <cstring>

#include "chain_runtime/oversight/metrics.hpp"

namespace reparley {
namespace {

constexpr time_t seconds_of_patience = 1;

/// In place of a pool of threads for each party of a group.
class OnTheSpot final : public httplib::TaskQueue {
 public:
  void enqueue(std::function<void()> task) override { task(); }
  void shutdown() override {}
};

/// The library has its whole process ignore SIGPIPE, which agents and procedures would inherit.
std::unique_ptr<httplib::Server> make_http_server() {
  struct sigaction before{};
  sigaction(SIGPIPE, nullptr, &before);
  auto server = std::make_unique<httplib::Server>();
  sigaction(SIGPIPE, &before, nullptr);
  return server;
}

/// The library's own choice is SO_REUSEPORT, with which two parties would share a port unawares.
void reuse_address_only(int socket) {
  const int yes = 1;
  setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

/// Comes before the library reads a body, so a request's size costs no memory.
void respond(const MetricsServer::Scrape& scrape, const httplib::Request& request,
             httplib::Response& response) {
  if (request.path != "/metrics" || (request.method != "GET" && request.method != "HEAD")) {
    response.status = 404;
    return response.set_content("there is only GET /metrics\n", "text/plain");
  }
  const auto metrics = scrape();
  if (metrics) return response.set_content(*metrics, metrics_content_type);
  response.status = 503;
  response.set_content(metrics.error().code + "\n", "text/plain");
}

}  // namespace

MetricsServer::MetricsServer(Scrape scrape) : server_(make_http_server()) {
  server_->new_task_queue = [] { return new OnTheSpot; };
  server_->set_socket_options(reuse_address_only)
      .set_keep_alive_max_count(1)
      .set_keep_alive_timeout(seconds_of_patience)
      .set_read_timeout(seconds_of_patience)
      .set_write_timeout(seconds_of_patience)
      .set_pre_routing_handler([scrape = std::move(scrape)](const auto& request, auto& response) {
        respond(scrape, request, response);
        return httplib::Server::HandlerResponse::Handled;
      });
}

MetricsServer::~MetricsServer() {
  if (!serving_.valid()) return;
  // `stop` does nothing until the thread has begun to listen.
  const auto has_ended = [&] {
    return serving_.wait_for(std::chrono::milliseconds(1)) == std::future_status::ready;
  };
  while (!server_->is_running() && !has_ended()) continue;
  server_->stop();
  serving_.wait();
}

Result<std::string> MetricsServer::listen(const Address& address) {
  const auto port = bind(address);
  if (!port) return port.error();
  start_thread();
  return fmt::format("http://{}:{}/metrics", address.host(), *port);
}

Result<int> MetricsServer::bind(const Address& address) {
  std::string host = address.host();
  std::erase_if(host, [](char each) { return each == '[' || each == ']'; });
  const std::string written = address.text.substr(address.text.rfind(':') + 1);
  if (address.has_free_port()) {
    if (const int port = server_->bind_to_any_port(host); port > 0) return port;
  } else if (const int port = std::stoi(written); server_->bind_to_port(host, port)) {
    return port;
  }
  const int problem = errno;
  const std::string place = fmt::format("{}:{}, its `metrics` address", address.host(), written);
  if (problem == EADDRINUSE) return Error{"address-busy", "another program listens on " + place};
  return Error{"cannot-listen",
               fmt::format("cannot listen on {}: {}", place, std::strerror(problem))};
}

/// A thread is born with its maker's mask, and this one must leave every signal to the signalfd.
void MetricsServer::start_thread() {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  serving_ = std::async(std::launch::async, [this] { server_->listen_after_bind(); });
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

}  // namespace reparley
