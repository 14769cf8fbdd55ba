#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "chain_runtime/store/database.hpp"
#include "chain_runtime/store/records.hpp"

namespace reparley {

/// The events that wait: set aside, for a procedure's answer, or for their time.
class WaitingTable {
 public:
  explicit WaitingTable(Database& database) : database_(database) {}

  /// Its `id` is its entry in the journal.
  void set_aside(const WaitingEvent& event);
  std::optional<WaitingEvent> next_set_aside(const std::string& engagement, std::uint64_t after);
  std::optional<WaitingEvent> first_set_aside(const std::string& engagement,
                                              const std::string& conversation);
  void remove_set_aside(std::uint64_t id);
  std::size_t count_set_aside(const std::string& engagement);

  /// A conversation has at most one call open. `id` is its idempotency key.
  void open_call(const std::string& id, const CallingEvent& event);
  std::optional<CallingEvent> close_call(const std::string& id);
  bool has_open_call(const std::string& engagement, const std::string& conversation);

  /// The `progress` of each, oldest first.
  std::vector<Json> open_calls(const std::string& engagement);

  /// Replaces a timer for the same event in the same conversation.
  void set_timer(const WaitingEvent& event, Instant due);
  bool has_timer(const WaitingEvent& event);
  std::optional<WaitingEvent> take_due_timer(Instant now);
  std::optional<Instant> next_timer();
  void drop_timers(const std::string& engagement, const std::string& conversation);

 private:
  Database& database_;
  std::optional<std::optional<Instant>> next_timer_;  ///< Asked for in every turn, so remembered.
};

}  // namespace reparley
