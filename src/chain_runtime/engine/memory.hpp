#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chain_runtime/engine/state.hpp"
#include "protocols/environment.hpp"

namespace reparley {

/// What a chain remembers, as one event sees and changes it. Nothing lasts until `commit`.
/// It stands between expressions and the world, so that they see the event's own changes.
class Memory : public Environment {
 public:
  /// A conversation keeps no more messages than this.
  static constexpr std::size_t most_kept = 1024;

  Memory(const ConversationState& conversation, Environment& world)
      : conversation_(conversation), world_(world) {}

  const Variables& variables() const { return variables_ ? *variables_ : conversation_.variables; }
  void set(const std::string& variable, const Value& value);

  /// Fails with `limit`.
  Status keep(Held message, std::optional<Duration> within);
  std::optional<Held> take(const std::string& slot);
  void expire(const std::string& slot);

  void start(Held timer, Duration after);

  /// What the timer held, if it was running.
  std::optional<Held> stop(const std::string& timer);

  void put(Row row) { rows_.push_back(std::move(row)); }

  void commit(ConversationState& conversation, Outcome& outcome);

  Value lookup(std::string_view table, const std::string& key) override;
  std::size_t kept(std::string_view slot) override;
  Json next(std::string_view counter) override;

  Instant now() override { return world_.now(); }
  std::uint64_t random_bits() override { return world_.random_bits(); }
  void log(std::string_view line) override { world_.log(line); }
  Value setting(std::string_view name) override { return world_.setting(name); }
  bool has_secrets() const override { return world_.has_secrets(); }
  bool is_symbolic() const override { return world_.is_symbolic(); }
  bool choose() override { return world_.choose(); }
  Result<Value> call(std::string_view procedure, std::span<const Value> arguments) override {
    return world_.call(procedure, arguments);
  }

 private:
  std::vector<Held>& own_kept();
  std::vector<Held>& own_timers();
  void watch_expiry(const std::string& slot);

  const ConversationState& conversation_;
  Environment& world_;

  // Each is copied from the conversation when it is first changed.
  std::optional<Variables> variables_;
  std::optional<std::vector<Held>> kept_;
  std::optional<std::vector<Held>> timers_;

  std::vector<Row> rows_;
  std::vector<Timer> alarms_;
  std::vector<Held> expired_;
};

}  // namespace reparley
