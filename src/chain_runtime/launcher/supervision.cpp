#include "chain_runtime/launcher/supervision.hpp"

#include <algorithm>

#include "chain_runtime/launcher/local_hosting.hpp"
#include "chain_runtime/launcher/open_files.hpp"
#include "chain_runtime/launcher/supervisor_line.hpp"
#include "chain_runtime/launcher/worker.hpp"
#include "support/json_builder.hpp"

namespace reparley {
namespace {

class Supervisor final : public Hosting {
 public:
  ~Supervisor() override {
    for (Worker& worker : workers_) worker.ask_to_stop();
  }

  Status add(const std::string& party, std::vector<std::string> command, const Sources& files) {
    return workers_.emplace_back(party, std::move(command), files).start();
  }

  Status advance() override {
    for (Worker& worker : workers_) {
      if (Status advanced = worker.advance(); !advanced) return advanced;
      if (worker.is_down()) last_round_.reset();
    }
    return {};
  }

  void watch(Watchlist& list) override {
    for (const Worker& worker : workers_) worker.watch(list);
  }

  std::optional<std::vector<Listening>> listening() const override {
    std::vector<Listening> all;
    for (const Worker& worker : workers_) {
      if (!worker.listening()) return std::nullopt;
      all.push_back(*worker.listening());
    }
    return all;
  }

  /// One round of answers proves nothing: a party may get new work after it has answered. If a
  /// second round finds that none has taken anything in, all were at rest between the two.
  std::optional<Tally> at_rest() override {
    if (asking_) {
      Tally sum;
      for (const Worker& worker : workers_) {
        if (!worker.answer()) return std::nullopt;
        sum += *worker.answer();
      }
      if (std::exchange(last_round_, sum) == sum) return sum;
    }
    asking_ = true;
    for (Worker& worker : workers_) worker.ask();
    return std::nullopt;
  }

  std::size_t faults() const override {
    std::size_t sum = 0;
    for (const Worker& worker : workers_) sum += worker.faults();
    return sum;
  }

  bool was_stopped() const override { return std::ranges::any_of(workers_, &Worker::was_stopped); }

 private:
  std::vector<Worker> workers_;
  bool asking_ = false;
  std::optional<Tally> last_round_;
};

Result<std::unique_ptr<Hosting>> host_as_told(const SupervisorLine& line,
                                              const SetupMaker& make_setup, const Compiler& compile,
                                              const std::string& party) {
  const auto hear = [&] { return line.await_text().value_or(""); };
  const Sources files{hear(), hear(), hear()};
  const auto last_words = Json::parse(hear());
  if (!last_words) return Error{"cannot-start", "the supervisor has gone"};
  const auto setup = make_setup(files);
  if (!setup) return Error{setup.error().code, party + ": " + setup.error().message};
  const auto earlier = decode_listening(*last_words);
  return host_here(*setup, compile, {party}, earlier ? std::optional(*earlier) : std::nullopt);
}

Status serve(Hosting& hosting, Signals& signals, SupervisorLine& line) {
  line.send(encode(hosting.listening()->front()));
  bool asked = false;
  std::size_t faults = 0;
  while (true) {
    const bool stopping = signals.stop_requested();
    while (line.receive()) asked = true;
    if (Status advanced = hosting.advance(); !advanced) return advanced;
    if (stopping || line.is_closed()) return {};
    if (const std::size_t now = hosting.faults(); std::exchange(faults, now) != now) {
      line.offer(ObjectBuilder().add("faults", faults).build());
    }
    if (const auto tally = asked ? hosting.at_rest() : std::nullopt) {
      line.send(ObjectBuilder().add("inputs", tally->inputs).add("faults", tally->faults).build());
      asked = false;
    }
    Watchlist list;
    signals.watch(list);
    line.watch(list);
    hosting.watch(list);
    list.wait();
  }
}

}  // namespace

Result<std::unique_ptr<Hosting>> host_in_processes(const Sources& files,
                                                   const std::vector<std::string>& parties,
                                                   const PartyCommand& command_for) {
  // It hosts no party itself, but has a line to each.
  if (const Status room = make_room_for(0, 0); !room) return room.error();
  auto supervisor = std::make_unique<Supervisor>();
  for (const std::string& party : parties) {
    if (const Status added = supervisor->add(party, command_for(party), files); !added)
      return added.error();
  }
  return supervisor;
}

bool serve_supervisor(const SetupMaker& make_setup, const Compiler& compile,
                      const std::string& party, Signals& signals) {
  SupervisorLine line{Descriptor(STDIN_FILENO)};
  const Status served = [&] {
    const auto hosting = host_as_told(line, make_setup, compile, party);
    return hosting ? serve(**hosting, signals, line) : hosting.error();
  }();
  if (served) return true;
  const auto& [code, message] = served.error();
  line.send(ObjectBuilder().add("code", code).add("message", message).build());
  return false;
}

}  // namespace reparley
