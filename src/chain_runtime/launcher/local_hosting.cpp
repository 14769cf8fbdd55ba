#include "chain_runtime/launcher/local_hosting.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "chain_runtime/launcher/console.hpp"
#include "chain_runtime/launcher/open_files.hpp"
#include "chain_runtime/launcher/procedure_program.hpp"
#include "chain_runtime/launcher/station_sockets.hpp"
#include "chain_runtime/oversight/overseer.hpp"
#include "chain_runtime/transport/lock_file.hpp"
#include "support/json_builder.hpp"
#include "support/random.hpp"
#include "support/unicode.hpp"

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

/// Whether its own `command`, or that of another party, starts its agent.
bool has_started_agent(const Deployment& deployment, const Deployment::Party& party) {
  return !party.command.empty() ||
         std::ranges::any_of(deployment.parties, [&](const Deployment::Party& other) {
           return find_named(other.also, party.name.text) || find_named(other.also, party.table());
         });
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
  Station(const Setup& setup, const std::string& name, const std::optional<Listening>& earlier)
      : setup_(setup),
        member_(*find_named(setup.members, name)),
        agent_is_started_(
            has_started_agent(setup.deployment, *find_named(setup.deployment.parties, name))),
        listening_(earlier),
        environment_(name),
        sockets_(setup.deployment, member_) {}

  Station(const Station&) = delete;
  Station& operator=(const Station&) = delete;

  ~Station() {
    overseer_.reset();  // The store should be the file's last connection, which tidies up.
    if (party_) party_->finish();
    if (const Status closed = store_ ? store_->close(environment_.now()) : Status(); !closed)
      environment_.log(fmt::format("error[{}]: {}", closed.error().code, closed.error().message));
  }

  Status open() {
    for (const auto step : {&Station::lock, &Station::open_store, &Station::oversee,
                            &Station::listen, &Station::start_procedures, &Station::start}) {
      if (Status done = (this->*step)(); !done) return named(done);
    }
    return {};
  }

  /// A procedure is asked only once its event and its key are on the disk.
  Status turn() {
    for (const Error& refusal : sockets_.take_refusals()) party_->count_refusal(refusal);
    sockets_.serve_operators([&](const Json& request) { return answer_operator(request); });
    for (auto& [procedure, program] : programs_) {
      for (Answer& answer : program.receive()) party_->hear(std::move(answer));
    }
    if (const Status turned = party_->turn(); !turned) return named(turned);
    overseer_->observe(*party_);
    for (Request& request : party_->take_requests()) ask(std::move(request));
    for (auto& [procedure, program] : programs_) program.transmit();
    return {};
  }

  void watch(Watchlist& list) {
    sockets_.watch(list, party_->wants_agent_input());
    for (const auto& [procedure, program] : programs_) program.watch(list);
    if (const auto next = party_->next_turn()) list.wake_within(*next - environment_.now());
  }

  const Listening& listening() const { return listening_.value(); }
  std::size_t faults() const { return party_->tally().faults; }

  /// The last frames of an agent that has ended may be on their way until its connection closes.
  std::optional<Tally> at_rest() const {
    const bool may_hear_more = agent_is_started_ && party_->has_agent_connected();
    if (may_hear_more || !party_->is_drained()) return std::nullopt;
    return party_->tally();
  }

 private:
  const std::string& name() const { return member_.name.text; }

  /// Answers every request of the control channel, between two turns of the party.
  Result<Json> answer_operator(const Json& request) const {
    const std::string command = request.find("command").value_or(Json()).as_string().value_or("");
    if (command == "ping") return ObjectBuilder().add("party", name()).build();
    if (auto answer = overseer_->answer(command, request, *party_)) return *std::move(answer);
    return Error{"unknown-command",
                 fmt::format("this release has no command `{}`", abbreviated(command))};
  }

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
    auto lock = LockFile::take(lock_of(deployment.state, name()),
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

  Status oversee() {
    overseer_ = std::make_unique<Overseer>(StateFile{name(), store_->path()});
    return overseer_->serve_metrics(find_named(setup_.deployment.parties, name())->metrics);
  }

  Status listen() {
    const auto whereabouts = sockets_.listen(listening_);
    if (!whereabouts) return whereabouts.error();
    listening_ = whereabouts->listening;
    return lock_->publish(to_text(*whereabouts));
  }

  Status start_procedures() {
    for (const Deployment::Procedure& procedure : member_.procedures) {
      const auto program =
          programs_.try_emplace(procedure.name.text, procedure, member_, setup_.deployment).first;
      if (Status started = program->second.start(); !started) return started;
    }
    return {};
  }

  Status start() {
    auto party = Party::start({setup_.program, member_, *store_, environment_},
                              sockets_.transport(), sockets_.edge());
    if (!party) return party.error();
    party_ = *std::move(party);
    return {};
  }

  const Setup& setup_;
  const Membership& member_;
  bool agent_is_started_;
  std::optional<Listening> listening_;  ///< Until it listens, where it did in an earlier process.
  RealEnvironment environment_;
  std::optional<LockFile> lock_;
  std::unique_ptr<Store> store_;
  std::unique_ptr<Overseer> overseer_;
  StationSockets sockets_;
  std::map<std::string, ProcedureProgram> programs_;
  std::unique_ptr<Party> party_;
};

class LocalHosting final : public Hosting {
 public:
  Status add(const Setup& setup, const std::string& party,
             const std::optional<Listening>& earlier) {
    return stations_.emplace_back(std::make_unique<Station>(setup, party, earlier))->open();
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

  std::size_t faults() const override {
    std::size_t sum = 0;
    for (const auto& station : stations_) sum += station->faults();
    return sum;
  }

 private:
  std::vector<std::unique_ptr<Station>> stations_;
};

}  // namespace

Result<std::unique_ptr<Hosting>> host_here(const Setup& setup,
                                           const std::vector<std::string>& parties,
                                           const std::optional<Listening>& earlier) {
  std::size_t peers = 0;
  for (const std::string& party : parties) peers += find_named(setup.members, party)->peers.size();
  if (const Status room = make_room_for(parties.size(), peers); !room) return room.error();
  auto hosting = std::make_unique<LocalHosting>();
  for (const std::string& party : parties) {
    const Status opened =
        hosting->add(setup, party, earlier && earlier->party == party ? earlier : std::nullopt);
    if (!opened) return opened.error();
  }
  return hosting;
}

}  // namespace reparley
