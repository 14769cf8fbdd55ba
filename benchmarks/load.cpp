// The agents and the bare relay of runtime.py. The agents are as cheap as agents can be, and the
// same whatever stands between them.

#include <fmt/core.h>
#include <fmt/format.h>
#include <zmq.hpp>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

namespace {

using Clock = std::chrono::steady_clock;

constexpr std::string_view body =
    R"({"amount":1990,"currency":"EUR","account":"DE89370400440532013000","payee":"Example Ltd",)"
    R"("memo":"Invoice 2026-0042 for the third quarter","batch":107})";
static_assert(body.size() == 150);

constexpr std::uint64_t frames_per_ack = 256;

class Agent {
 public:
  explicit Agent(const std::string& address) {
    socket_.set(zmq::sockopt::linger, 0);
    socket_.connect(address);
  }

  void send(std::string_view type, std::string_view conversation, std::string_view more = "") {
    frame_.clear();
    frame_.append(R"({"type":")").append(type).append(R"(","conversation":")").append(conversation);
    frame_.append(R"(","stream":"s","seq":)").append(fmt::format_int(++sent_).c_str()).append(more);
    frame_.append(R"(,"body":)").append(body) += '}';
    socket_.send(zmq::buffer(frame_), zmq::send_flags::none);
  }

  /// Waits for the next delivery that is no repeat.
  void receive() {
    while (!is_next(next_frame())) continue;
    if (++received_ % frames_per_ack != 0) return;
    socket_.send(zmq::buffer(fmt::format(R"({{"ack":{}}})", received_)), zmq::send_flags::none);
  }

  void discard_acks() {
    while (socket_.recv(incoming_, zmq::recv_flags::dontwait)) continue;
  }

 private:
  std::string_view next_frame() {
    static_cast<void>(socket_.recv(incoming_));
    return incoming_.to_string_view();
  }

  bool is_next(std::string_view frame) const {
    if (frame.starts_with(R"({"error")")) throw std::runtime_error(std::string(frame));
    constexpr std::string_view key = R"("seq":)";
    const std::size_t at = frame.find(key);
    std::uint64_t seq = 0;
    if (at != std::string_view::npos) std::from_chars(&frame[at + key.size()], frame.end(), seq);
    return seq == received_ + 1;
  }

  zmq::context_t context_;
  zmq::socket_t socket_{context_, zmq::socket_type::dealer};
  zmq::message_t incoming_;
  std::string frame_;
  std::uint64_t sent_ = 0;
  std::uint64_t received_ = 0;
};

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

void print_now(double figure) {
  fmt::print("{}\n", figure);
  std::fflush(stdout);
}

/// What is queued may still be on its way, so the driver ends the process.
void linger() { std::getchar(); }

void relay(const std::string& front_address, const std::string& back_address, bool binds_back) {
  zmq::context_t context;
  zmq::socket_t front(context, zmq::socket_type::dealer);
  zmq::socket_t back(context, zmq::socket_type::dealer);
  front.bind(front_address);
  binds_back ? back.bind(back_address) : back.connect(back_address);
  zmq::proxy(front, back);
}

/// `names` is `counted` or `random`. With an `aside`, every tenth message goes to that engagement.
void send(Agent agent, std::uint64_t count, std::uint64_t conversations, std::string_view names,
          const std::string& aside) {
  constexpr std::uint64_t scrambler = 0x9E3779B97F4A7C15;
  const std::string to_main = aside.empty() ? "" : R"(,"engagement":"main")";
  const std::string to_other = fmt::format(R"(,"engagement":"{}")", aside);
  for (std::uint64_t n = 0; n < count; ++n) {
    const std::uint64_t which = n % conversations;
    const fmt::format_int name(names == "random" ? which * scrambler : which + 10'000'000);
    agent.send("pay", name.c_str(), to_main);
    if (!aside.empty() && n % 10 == 0) agent.send("pay", "aside", to_other);
    if (n % frames_per_ack == 0) agent.discard_acks();
  }
  linger();
}

/// Prints the seconds since the first message, after each `lap` of them.
void receive(Agent agent, std::uint64_t count, std::uint64_t lap) {
  agent.receive();
  const auto start = Clock::now();
  for (std::uint64_t n = 2; n <= count; ++n) {
    agent.receive();
    if (n % lap == 0) print_now(seconds_since(start));
  }
}

/// Prints the median round trip, in seconds.
void ping(Agent agent, std::uint64_t count) {
  std::vector<double> trips(count);
  for (double& trip : trips) {
    const auto start = Clock::now();
    agent.send("pay", "c");
    agent.receive();
    trip = seconds_since(start);
  }
  std::ranges::sort(trips);
  print_now(trips[count / 2]);
}

void echo(Agent agent, std::uint64_t count) {
  for (std::uint64_t n = 0; n < count; ++n) {
    agent.receive();
    agent.send("receipt", "c");
  }
  linger();
}

void run(const std::vector<std::string>& words) {
  const std::string& mode = words.at(0);
  const auto number = [&](std::size_t at) { return std::stoull(words.at(at)); };
  if (mode == "relay") return relay(words.at(1), words.at(2), words.at(3) == "bind");
  if (mode == "send")
    return send(Agent(words.at(1)), number(2), number(3), words.at(4), words.at(5));
  if (mode == "receive") return receive(Agent(words.at(1)), number(2), number(3));
  if (mode == "ping") return ping(Agent(words.at(1)), number(2));
  if (mode == "echo") return echo(Agent(words.at(1)), number(2));
  throw std::invalid_argument("there is no mode " + mode);
}

}  // namespace

int main(int count, char** words) {
  try {
    run({words + 1, words + count});
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
