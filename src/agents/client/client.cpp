#include <reparley/client.hpp>

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <utility>

#include "agents/client/frames.hpp"
#include "agents/client/inbox.hpp"
#include "agents/client/outbox.hpp"
#include "agents/client/socket.hpp"
#include "agents/deadline.hpp"

namespace reparley::agents {
namespace {

/// So that a chain which never pauses cannot keep the program from its work.
constexpr int frames_per_read = 256;

std::string address_in(const ClientOptions& options) {
  if (!options.address.empty()) return options.address;
  const char* address = std::getenv("REPARLEY_AGENT");
  if (address != nullptr && *address != '\0') return address;
  throw Error("no-address",
              "REPARLEY_AGENT is not set; set it to the address where this agent's chain listens, "
              "such as tcp://127.0.0.1:7001, or let `reparley run` start the agent");
}

}  // namespace

/// Moves frames between the socket and the two boxes.
class Client::Session {
 public:
  explicit Session(const ClientOptions& options)
      : options_(options), socket_(address_in(options)) {}

  std::uint64_t stored() const { return outbox_.stored(); }

  std::uint64_t send(const Message& message) {
    std::string frame = message_frame(message, outbox_.next_position(), options_);
    exchange_until(never, [&] { return !outbox_.full(); });
    outbox_.add(std::move(frame), Clock::now());
    write();
    return outbox_.added();
  }

  std::optional<Incoming> take() { return inbox_.take(); }
  std::uint64_t taken() const { return inbox_.taken(); }

  void finish(std::uint64_t count) {
    inbox_.finish(count, outbox_.added());
    write();
  }

  std::optional<Incoming> receive(Deadline deadline) {
    finish(received_);
    exchange_until(deadline, [&] { return !inbox_.empty(); });
    std::optional<Incoming> incoming = inbox_.take();
    if (incoming) received_ = inbox_.taken();
    return incoming;
  }

  void wait(Deadline deadline) {
    exchange_until(deadline,
                   [&, before = stored()] { return !inbox_.empty() || stored() > before; });
  }

  bool flush(Deadline deadline) {
    finish(received_);
    exchange_until(deadline, [&] { return outbox_.empty() && !inbox_.ack_due(); });
    return outbox_.empty();
  }

  /// A program that ends by an exception has not finished with its message.
  void close() noexcept {
    if (std::uncaught_exceptions() > exceptions_at_start_) return;
    try {
      read();
      finish(received_);
    } catch (const std::exception&) {
      return;  // With no acknowledgement the chain delivers again, which is the safe side.
    }
  }

 private:
  /// Unless it is done at once, looks at the socket at least once, however late it is.
  template <class Done>
  void exchange_until(Deadline deadline, Done done) {
    for (bool in_time = true; in_time && !done(); in_time = Clock::now() < deadline) {
      const bool has_more_to_write = outbox_.due() || inbox_.ack_due();
      socket_.wait(std::min(deadline, outbox_.resend_time()), has_more_to_write);
      read();
      outbox_.go_back_if_quiet(Clock::now());
      write();
    }
  }

  void read() {
    for (int count = 0; count < frames_per_read; ++count) {
      const auto text = socket_.try_receive();
      if (!text) return;
      ChainFrame frame = read_frame(text->to_string_view(), options_);
      if (frame.ack) outbox_.acknowledge(*frame.ack, Clock::now());
      inbox_.add(std::move(frame));
    }
  }

  void write() {
    inbox_.release(stored());
    const auto ack = inbox_.ack_due();
    if (ack && socket_.try_send(std::make_shared<const std::string>(ack_frame(*ack)))) {
      inbox_.mark_acknowledged(*ack);
    }
    while (outbox_.due() && socket_.try_send(outbox_.due())) outbox_.mark_transmitted();
  }

  ClientOptions options_;
  Socket socket_;
  Outbox outbox_;
  Inbox inbox_;
  std::uint64_t received_ = 0;  ///< How many had been taken when `receive` last gave one.
  int exceptions_at_start_ = std::uncaught_exceptions();
};

Client::Client(const ClientOptions& options) : session_(std::make_unique<Session>(options)) {}

Client::~Client() { session_->close(); }

std::uint64_t Client::send(const Message& message) { return session_->send(message); }

std::optional<Incoming> Client::receive(Timeout timeout) {
  return session_->receive(deadline_after(timeout));
}

bool Client::flush(Timeout timeout) { return session_->flush(deadline_after(timeout)); }

std::uint64_t Client::stored() const { return session_->stored(); }

void Client::wait(Timeout timeout) { session_->wait(deadline_after(timeout)); }

std::optional<Incoming> Client::take() { return session_->take(); }

void Client::finish(std::uint64_t except) { session_->finish(session_->taken() - except); }

}  // namespace reparley::agents
