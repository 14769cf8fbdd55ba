#include "chain_runtime/launcher/supervision.hpp"

#include <fmt/core.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "chain_runtime/codec/json_reader.hpp"
#include "chain_runtime/launcher/child_process.hpp"
#include "chain_runtime/launcher/control_channel.hpp"
#include "chain_runtime/launcher/local_hosting.hpp"
#include "support/json_builder.hpp"

namespace reparley {
namespace {

struct Worker {
  std::string party;
  ControlChannel channel;
  ChildProcess process;
  std::optional<Listening> listening;
  std::optional<Tally> answer;
};

Status take_report(Worker& worker, const Json& report) {
  if (auto listening = decode_listening(report)) {
    worker.listening = *std::move(listening);
    return {};
  }
  const auto tally = JsonReader::read(report, [](const JsonReader& in) {
    if (const auto code = in.find("code")) in.fail({code->text(), in["message"].text()});
    return Tally{in["inputs"].number(), in["faults"].number()};
  });
  if (!tally) return tally.error();
  worker.answer = *tally;
  return {};
}

class Supervisor final : public Hosting {
 public:
  ~Supervisor() override {
    for (Worker& worker : workers_) worker.process.ask_to_stop();
  }

  Status add(const std::string& party, std::vector<std::string> command) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
      return Error{"cannot-start", fmt::format("cannot start {}: {}", party, std::strerror(errno))};
    }
    ControlChannel channel{Descriptor(ends[0])};
    auto process = ChildProcess::start(
        {.command = std::move(command), .input = Descriptor(ends[1]), .orphan_signal = SIGTERM});
    if (!process) return process.error();
    workers_.push_back({party, std::move(channel), *std::move(process)});
    return {};
  }

  Status advance() override {
    for (Worker& worker : workers_) {
      const auto status = worker.process.status();  // First, so that its last words are read.
      while (const auto report = worker.channel.receive()) {
        if (Status taken = take_report(worker, *report); !taken) return taken;
      }
      if (status.value_or(0) != 0) {
        return Error{"party-died",
                     fmt::format("{}: its process ended with status {}", worker.party, *status)};
      }
      was_stopped_ = was_stopped_ || status;
    }
    return {};
  }

  void watch(Watchlist& list) override {
    for (const Worker& worker : workers_) worker.channel.watch(list);
  }

  std::optional<std::vector<Listening>> listening() const override {
    std::vector<Listening> all;
    for (const Worker& worker : workers_) {
      if (!worker.listening) return std::nullopt;
      all.push_back(*worker.listening);
    }
    return all;
  }

  /// One round of answers proves nothing: a party may get new work after it has answered. If a
  /// second round finds that none has taken anything in, all were at rest between the two.
  std::optional<Tally> at_rest() override {
    if (asking_) {
      Tally sum;
      for (const Worker& worker : workers_) {
        if (!worker.answer) return std::nullopt;
        sum += *worker.answer;
      }
      if (std::exchange(last_round_, sum) == sum) return sum;
    }
    asking_ = true;
    for (Worker& worker : workers_) {
      worker.answer.reset();
      worker.channel.send(Json::empty_object());
    }
    return std::nullopt;
  }

  bool was_stopped() const override { return was_stopped_; }

 private:
  std::vector<Worker> workers_;
  bool asking_ = false;
  std::optional<Tally> last_round_;
  bool was_stopped_ = false;
};

Status serve(const Setup& setup, const std::string& party, Signals& signals,
             ControlChannel& channel) {
  const auto hosted = host_here(setup, {party});
  if (!hosted) return hosted.error();
  Hosting& hosting = **hosted;
  channel.send(encode(hosting.listening()->front()));
  bool asked = false;
  while (true) {
    const bool stopping = signals.stop_requested();
    while (channel.receive()) asked = true;
    if (Status advanced = hosting.advance(); !advanced) return advanced;
    if (stopping || channel.is_closed()) return {};
    if (const auto tally = asked ? hosting.at_rest() : std::nullopt) {
      channel.send(
          ObjectBuilder().add("inputs", tally->inputs).add("faults", tally->faults).build());
      asked = false;
    }
    Watchlist list;
    signals.watch(list);
    channel.watch(list);
    hosting.watch(list);
    list.wait();
  }
}

}  // namespace

Result<std::unique_ptr<Hosting>> host_in_processes(const std::vector<std::string>& parties,
                                                   const PartyCommand& command_for) {
  auto supervisor = std::make_unique<Supervisor>();
  for (const std::string& party : parties) {
    if (const Status added = supervisor->add(party, command_for(party)); !added)
      return added.error();
  }
  return supervisor;
}

bool serve_supervisor(const Setup& setup, const std::string& party, Signals& signals) {
  ControlChannel channel{Descriptor(STDIN_FILENO)};
  const Status served = serve(setup, party, signals, channel);
  if (served) return true;
  const auto& [code, message] = served.error();
  channel.send(ObjectBuilder().add("code", code).add("message", message).build());
  return false;
}

}  // namespace reparley
