#include "chain_runtime/store/waiting_table.hpp"

namespace reparley {
namespace {

WaitingEvent read_waiting_event(ResultRow& row) {
  return {row.number(), row.text(), row.text(), row.json()};
}

}  // namespace

void WaitingTable::set_aside(const WaitingEvent& event) {
  database_.run("INSERT INTO set_aside VALUES (?, ?, ?, ?)",
                {event.id, event.engagement, event.conversation, event.event});
}

std::optional<WaitingEvent> WaitingTable::next_set_aside(const std::string& engagement,
                                                         std::uint64_t after) {
  return database_.first(
      "SELECT * FROM set_aside WHERE engagement = ? AND entry > ? ORDER BY entry",
      {engagement, after}, read_waiting_event);
}

std::optional<WaitingEvent> WaitingTable::first_set_aside(const std::string& engagement,
                                                          const std::string& conversation) {
  return database_.first(
      "SELECT * FROM set_aside WHERE engagement = ? AND conversation = ? ORDER BY entry",
      {engagement, conversation}, read_waiting_event);
}

void WaitingTable::remove_set_aside(std::uint64_t id) {
  database_.run("DELETE FROM set_aside WHERE entry = ?", {id});
}

std::size_t WaitingTable::count_set_aside(const std::string& engagement) {
  return *database_.first("SELECT count(*) FROM set_aside WHERE engagement = ?", {engagement},
                          &ResultRow::number);
}

void WaitingTable::open_call(const std::string& id, const CallingEvent& event) {
  const auto& [entry, engagement, conversation, content] = event.waiting;
  database_.run("INSERT INTO calls VALUES (?, ?, ?, ?, ?, ?)",
                {entry, engagement, conversation, content, event.progress, id});
}

std::optional<CallingEvent> WaitingTable::close_call(const std::string& id) {
  auto event = database_.first("SELECT * FROM calls WHERE id = ?", {id}, [](ResultRow& row) {
    return CallingEvent{read_waiting_event(row), row.json()};
  });
  database_.run("DELETE FROM calls WHERE id = ?", {id});
  return event;
}

bool WaitingTable::has_open_call(const std::string& engagement, const std::string& conversation) {
  return database_
      .first("SELECT 1 FROM calls WHERE engagement = ? AND conversation = ?",
             {engagement, conversation}, &ResultRow::number)
      .has_value();
}

std::vector<Json> WaitingTable::open_calls(const std::string& engagement) {
  return database_.all("SELECT progress FROM calls WHERE engagement = ? ORDER BY entry",
                       {engagement}, &ResultRow::json);
}

void WaitingTable::set_timer(const WaitingEvent& event, Instant due) {
  database_.run("REPLACE INTO timers VALUES (?, ?, ?, ?)",
                {event.engagement, event.conversation, event.event, due});
  next_timer_.reset();
}

bool WaitingTable::has_timer(const WaitingEvent& event) {
  return database_
      .first("SELECT 1 FROM timers WHERE engagement = ? AND conversation = ? AND event = ?",
             {event.engagement, event.conversation, event.event}, &ResultRow::number)
      .has_value();
}

std::optional<WaitingEvent> WaitingTable::take_due_timer(Instant now) {
  if (next_timer().value_or(Instant::max()) > now) return std::nullopt;
  next_timer_.reset();
  auto timer = database_.first(
      "SELECT rowid, engagement, conversation, event FROM timers WHERE due <= ? ORDER BY due",
      {now}, read_waiting_event);
  if (timer) database_.run("DELETE FROM timers WHERE rowid = ?", {timer->id});
  return timer;
}

std::optional<Instant> WaitingTable::next_timer() {
  if (!next_timer_)
    next_timer_.emplace(
        database_.first("SELECT due FROM timers ORDER BY due", {}, &ResultRow::instant));
  return *next_timer_;
}

void WaitingTable::drop_timers(const std::string& engagement, const std::string& conversation) {
  database_.run("DELETE FROM timers WHERE engagement = ? AND conversation = ?",
                {engagement, conversation});
  next_timer_.reset();
}

}  // namespace reparley
