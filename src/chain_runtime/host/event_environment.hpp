#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "chain_runtime/host/party_context.hpp"
#include "chain_runtime/host/progress.hpp"

namespace reparley {

/// The world as one run of one event sees it. It repeats what `progress` holds of earlier runs,
/// and adds what is new. A new call ends the run, and leaves `progress` awaiting its answer.
class EventEnvironment final : public Environment {
 public:
  EventEnvironment(const PartyContext& context, const Engagement& engagement, Progress& progress);

  Instant now() override { return progress_.time; }
  std::uint64_t random_bits() override;
  void log(std::string_view line) override { lines_.emplace_back(line); }
  Value lookup(std::string_view table, const std::string& key) override;
  Value setting(std::string_view name) override;
  Result<Value> call(std::string_view procedure, std::span<const Value> arguments) override;

  /// Logs what the event has logged, unless it will run again. Fails with `procedure-outdated` if
  /// this run has left out a call that an earlier one made.
  Status finish();

 private:
  const PartyContext& context_;
  const Engagement& engagement_;
  Progress& progress_;
  std::size_t draws_ = 0;
  std::size_t calls_ = 0;
  std::vector<std::string> lines_;
};

}  // namespace reparley
