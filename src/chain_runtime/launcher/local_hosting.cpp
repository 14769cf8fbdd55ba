#include "chain_runtime/launcher/local_hosting.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <filesystem>
#include <map>

#include "chain_runtime/edges/native/native_edge.hpp"
#include "chain_runtime/launcher/console.hpp"
#include "chain_runtime/launcher/procedure_program.hpp"
#include "chain_runtime/transport/lock_file.hpp"
#include "chain_runtime/transport/zmq_transport.hpp"
#include "support/random.hpp"

namespace reparley {
namespace {

class RealEnvironment final : public Environment {
 public:
  explicit RealEnvironment(std::string party) : party_(std::move(party)) {}

  Instant now() override { return current_instant(); }
  std::uint64_t random_bits() override { return reparley::random_bits(); }
  void log(std::string_view line) override { log_line(party_, line); }

 private:
  std::string party_;
};

std::string lock_of(const Deployment& deployment, const std::string& party) {
  return fmt::format("{}/{}.lock", deployment.state, party);
}

/// A party whose port the system picks publishes it in its lock file.
std::optional<Address> locate(const Deployment& deployment, const std::string& party) {
  const Address& written = find_named(deployment.parties, party)->chain;
  if (!written.has_free_port()) return written;
  const auto json = Json::parse(LockFile::read_if_held(lock_of(deployment, party)).value_or(""));
  const auto listening = decode_listening(json ? *json : Json());
  return listening ? std::optional(listening->chain) : std::nullopt;
}

/// State files hold the bodies of messages, so a new folder is for its owner alone.
Status make_state_folder(const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code problem;
  if (fs::create_directories(path, problem)) fs::permissions(path, fs::perms::owner_all, problem);
  if (!problem) return {};
  return Error{"unwritable", fmt::format("cannot make the folder {}: {}", path, problem.message())};
}

/// A party with the real files, sockets and clock that it needs.
class Station {
 public:
  Station(const Setup& setup, const std::string& name)
      : setup_(setup),
        written_(*find_named(setup.deployment.parties, name)),
        member_(*find_named(setup.members, name)),
        listening_{name},
        environment_(name),
        transport_([&setup](const std::string& peer) { return locate(setup.deployment, peer); }) {}

  Station(const Station&) = delete;
  Station& operator=(const Station&) = delete;

  ~Station() {
    if (party_) party_->finish();
    if (const Status closed = store_ ? store_->close(environment_.now()) : Status(); !closed)
      environment_.log(fmt::format("error[{}]: {}", closed.error().code, closed.error().message));
  }

  Status open() {
    for (const auto step : {&Station::lock, &Station::open_store, &Station::listen,
                            &Station::start_procedures, &Station::start}) {
      if (Status done = (this->*step)(); !done) return named(done);
    }
    return {};
  }

  /// A procedure is asked only once its event and its key are on the disk.
  Status turn() {
    for (auto& [procedure, program] : programs_) {
      for (Answer& answer : program.receive()) party_->hear(std::move(answer));
    }
    if (const Status turned = party_->turn(); !turned) return named(turned);
    for (Request& request : party_->take_requests()) ask(std::move(request));
    for (auto& [procedure, program] : programs_) program.transmit();
    return {};
  }

  void watch(Watchlist& list) {
    transport_.watch(list);
    if (edge_) edge_->watch(list, party_->wants_agent_input());
    for (const auto& [procedure, program] : programs_) program.watch(list);
    if (const auto next = party_->next_turn()) list.wake_within(*next - environment_.now());
  }

  const Listening& listening() const { return listening_; }

  /// The last frames of an agent that has ended may be on their way until its connection closes.
  std::optional<Tally> at_rest() const {
    const bool may_hear_more = !written_.command.empty() && party_->has_agent_connected();
    if (may_hear_more || !party_->is_drained()) return std::nullopt;
    return party_->tally();
  }

 private:
  const std::string& name() const { return listening_.party; }

  Status named(const Status& status) const {
    if (status) return status;
    return Error{status.error().code, fmt::format("{}: {}", name(), status.error().message)};
  }

  void ask(Request request) {
    if (const auto program = programs_.find(request.procedure); program != programs_.end()) {
      program->second.ask(std::move(request));
    } else {
      party_->hear({request.id, Error{"procedure-failed", "the chain no longer calls it"}});
    }
  }

  Status lock() {
    const Deployment& deployment = setup_.deployment;
    if (Status made = make_state_folder(deployment.state); !made) return made;
    auto lock = LockFile::take(lock_of(deployment, name()),
                               {"state-locked", fmt::format("another process runs this party on {}",
                                                            deployment.store_of(name()))});
    if (!lock) return lock.error();
    lock_ = *std::move(lock);
    return {};
  }

  Status open_store() {
    auto database = Database::open(setup_.deployment.store_of(name()), Database::Access::write);
    if (!database) return database.error();
    auto store = Store::open(*std::move(database), name(), member_.keeping.sync, random_id());
    if (!store) return store.error();
    store_ = *std::move(store);
    return {};
  }

  Status listen() {
    const auto chain = transport_.listen(written_.chain);
    if (!chain) return chain.error();
    listening_.chain = *chain;
    if (written_.agent) {
      const auto agent = edge_.emplace(member_.limits.message).listen(*written_.agent);
      if (!agent) return agent.error();
      listening_.agent = *agent;
    }
    return lock_->publish(std::string(encode(listening_).text()) + "\n");
  }

  Status start_procedures() {
    for (const Deployment::Procedure& procedure : member_.procedures) {
      const auto program =
          programs_.try_emplace(procedure.name.text, procedure, member_, setup_.deployment.folder)
              .first;
      if (Status started = program->second.start(); !started) return started;
    }
    return {};
  }

  Status start() {
    auto party = Party::start({setup_.program, member_, *store_, environment_}, transport_,
                              edge_ ? &*edge_ : nullptr);
    if (!party) return party.error();
    party_ = *std::move(party);
    return {};
  }

  const Setup& setup_;
  const Deployment::Party& written_;
  const Membership& member_;
  Listening listening_;
  RealEnvironment environment_;
  std::optional<LockFile> lock_;
  std::unique_ptr<Store> store_;
  ZmqTransport transport_;
  std::optional<NativeEdge> edge_;
  std::map<std::string, ProcedureProgram> programs_;
  std::unique_ptr<Party> party_;
};

class LocalHosting final : public Hosting {
 public:
  Status add(const Setup& setup, const std::string& party) {
    return stations_.emplace_back(std::make_unique<Station>(setup, party))->open();
  }

  Status advance() override {
    for (const auto& station : stations_) {
      if (Status turned = station->turn(); !turned) return turned;
    }
    return {};
  }

  void watch(Watchlist& list) override {
    for (const auto& station : stations_) station->watch(list);
  }

  std::optional<std::vector<Listening>> listening() const override {
    std::vector<Listening> all;
    all.reserve(stations_.size());
    for (const auto& station : stations_) all.push_back(station->listening());
    return all;
  }

  std::optional<Tally> at_rest() override {
    Tally sum;
    for (const auto& station : stations_) {
      const auto tally = station->at_rest();
      if (!tally) return std::nullopt;
      sum += *tally;
    }
    return sum;
  }

 private:
  std::vector<std::unique_ptr<Station>> stations_;
};

}  // namespace

Result<std::unique_ptr<Hosting>> host_here(const Setup& setup,
                                           const std::vector<std::string>& parties) {
  auto hosting = std::make_unique<LocalHosting>();
  for (const std::string& party : parties) {
    if (const Status opened = hosting->add(setup, party); !opened) return opened.error();
  }
  return hosting;
}

}  // namespace reparley
