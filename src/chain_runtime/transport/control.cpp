#include "chain_runtime/transport/control.hpp"

#include <fmt/core.h>

#include <cassert>
#include <chrono>

#include "chain_runtime/deployment/deployment.hpp"
#include "support/json_builder.hpp"
#include "support/text_file.hpp"

namespace reparley {
namespace {

/// Leaves room around the deepest body.
constexpr std::size_t deepest_control_frame = highest_limits.depth + 16;

/// A frame a little past the limit still gets an answer.
constexpr Socket::Options server_options{.queue = 4,
                                         .largest_frame = largest_control_request + 65'536,
                                         .longest_handshake = std::chrono::seconds(10)};

Error request_too_large() {
  return {"limit", "a request has at most " + describe_size(largest_control_request)};
}

Result<Json> read_answer(std::string_view bytes) {
  auto answer = Json::parse(bytes, deepest_control_frame);
  const auto error = answer ? answer->find("error") : std::nullopt;
  if (!error) return answer;
  const auto text = [&](std::string_view key) {
    return error->find(key).value_or(Json()).as_string();
  };
  return Error{text("code").value_or("bad-frame"), text("message").value_or("")};
}

/// Why the request was not sent.
Error failure_of(Socket::Call call, const ControlAccess& access) {
  const std::string& address = access.address.text;
  if (call == Socket::Call::refused) {
    return {"key-refused", fmt::format("{} does not admit `{}` as an operator's key", address,
                                       access.keys.own.public_key().text)};
  }
  if (call == Socket::Call::failed) {
    return {"handshake-failed",
            fmt::format("what listens on {} does not have the party's key", address)};
  }
  return {"unreachable", fmt::format("cannot connect to {}", address)};
}

Error no_answer(const ControlAccess& access, std::string_view how) {
  return {"no-answer", fmt::format("{} {}, so the request may or may not have been carried out",
                                   access.address.text, how)};
}

}  // namespace

ControlServer::ControlServer(const std::shared_ptr<Gate>& gate)
    : socket_(Socket::Kind::router, server_options, gate) {
  assert(gate);
}

std::optional<ControlRequest> ControlServer::receive() {
  auto message = socket_.receive();
  if (!message) return std::nullopt;
  const auto body = message->bytes.size() <= largest_control_request
                        ? Json::parse(message->bytes, deepest_control_frame)
                        : request_too_large();
  if (body) return ControlRequest{*body, std::move(message->caller)};
  answer({.caller = message->caller}, body);
  return std::nullopt;
}

void ControlServer::answer(const ControlRequest& request, const Result<Json>& answer) {
  if (answer) return socket_.reply(request.caller, answer->text());
  const auto& [code, message] = answer.error();
  const Json error = ObjectBuilder().add("code", code).add("message", message).build();
  socket_.reply(request.caller, ObjectBuilder().add("error", error).text());
}

Result<Json> ask(const ControlAccess& access, const Json& request, Duration time_limit) {
  using Clock = std::chrono::steady_clock;
  if (request.text().size() > largest_control_request) return request_too_large();
  const auto deadline = Clock::now() + time_limit;
  // The time limit covers the handshake, and a zero turns ZeroMQ's own off.
  Socket socket(Socket::Kind::dealer, {.longest_handshake = Duration::zero()});
  socket.dial(access.address, access.keys);
  for (bool sent = false;;) {
    const Socket::Call call = socket.call();  // First, so that its last words are read.
    if (const auto answer = socket.receive()) return read_answer(answer->bytes);
    const bool over = call != Socket::Call::ringing && call != Socket::Call::connected;
    if (over || Clock::now() >= deadline) {
      if (!sent) return failure_of(call, access);
      return no_answer(
          access, over ? "closed the connection" : "did not answer within " + to_text(time_limit));
    }
    sent = sent || socket.send(request.text());
    Watchlist list;
    socket.watch(list, sent ? Watchlist::Until::readable : Watchlist::Until::writable);
    socket.watch_call(list);
    list.wake_within(std::chrono::ceil<Duration>(deadline - Clock::now()));
    list.wait();
  }
}

}  // namespace reparley
