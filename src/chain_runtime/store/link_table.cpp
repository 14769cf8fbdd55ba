#include "chain_runtime/store/link_table.hpp"

#include <algorithm>
#include <utility>

#include "support/json_builder.hpp"

namespace reparley {
namespace {

constexpr std::size_t most_recent_bytes = std::size_t{8} * 1024 * 1024;
constexpr int only_lane = 0;

/// A `ResultRow` and a `Tuple` hold the same values, in the same order.
template <class Values>
std::pair<std::string, LinkRecord> read_link(Values& in) {
  std::string peer = in.text();
  in.number();
  LinkRecord record{
      in.optional_text(), in.number(), {in.number(), in.text()}, {in.number(), in.text()}};
  if (auto code = in.optional_text()) record.halted = {*std::move(code), in.text()};
  return {std::move(peer), std::move(record)};
}

template <class Write>
void write_link(const std::string& peer, const LinkRecord& record, Write write) {
  const auto& [peer_store, queued, acked, received, halted] = record;
  using Text = std::optional<std::string_view>;
  write(peer, only_lane, peer_store, queued, acked.seq, acked.mark, received.seq, received.mark,
        halted ? Text(halted->code) : Text(), halted ? Text(halted->message) : Text());
}

template <class Values>
Parcel read_parcel(Values& in) {
  return {in.number(), {in.number(), in.text()}, in.json()};
}

auto first_after(const std::deque<Parcel>& parcels, std::uint64_t seq) {
  return std::ranges::partition_point(parcels,
                                      [&](const Parcel& one) { return one.last.seq <= seq; });
}

}  // namespace

void LinkTable::load() {
  for (auto& [peer, record] : database_.all("SELECT * FROM folded_links", {}, read_link<ResultRow>))
    queues_[peer] = {.record = record, .folded = record.queued, .logged = record.queued};
}

const LinkRecord& LinkTable::link(const std::string& peer) {
  const auto found = queues_.find(peer);
  return (found != queues_.end() ? found->second : change(peer)).record;
}

std::vector<std::string> LinkTable::peers_with_queues() const {
  std::vector<std::string> peers;
  for (const auto& [peer, queue] : queues_) {
    if (queue.record.queued > queue.record.acked.seq) peers.push_back(peer);
  }
  return peers;
}

LinkTable::Queue& LinkTable::change(const std::string& peer) {
  unlogged_.insert(peer);
  Queue& queue = queues_[peer];
  queue.unfolded = true;
  return queue;
}

void LinkTable::save_received(const std::string& peer, const std::string& peer_store,
                              const Cursor& cursor) {
  LinkRecord& record = change(peer).record;
  record.peer_store = peer_store;
  record.received = cursor;
  urgent_ = true;
}

void LinkTable::queue(const std::string& peer, Parcel parcel) {
  Queue& queue = change(peer);
  queue.record.queued = parcel.last.seq;
  recent_bytes_ += parcel.items.text().size();
  unlogged_bytes_ += parcel.items.text().size();
  queue.recent.push_back(std::move(parcel));
  urgent_ = true;
}

void LinkTable::retire(const std::string& peer, const Cursor& acked) {
  Queue& queue = change(peer);
  queue.record.acked = acked;
  drop_acknowledged(queue);
}

void LinkTable::drop_acknowledged(Queue& queue) {
  while (!queue.recent.empty() && queue.recent.front().last.seq <= queue.record.acked.seq) {
    recent_bytes_ -= queue.recent.front().items.text().size();
    queue.recent.pop_front();
  }
}

void LinkTable::save_halt(const std::string& peer, const std::optional<Error>& reason) {
  if (link(peer).halted != reason) change(peer).record.halted = reason;
}

std::optional<std::string> LinkTable::mark_of(const std::string& peer, std::uint64_t seq) {
  const Queue& queue = queues_.at(peer);
  if (seq > queue.record.queued) return std::nullopt;
  const auto parcel = first_after(queue.recent, seq - 1);
  if (parcel != queue.recent.end() && parcel->first <= seq) return parcel->last.mark;
  return database_.first(
      "SELECT mark FROM outbox WHERE peer = ? AND lane = 0 AND last >= ? ORDER BY last",
      {peer, seq}, &ResultRow::text);
}

std::vector<Parcel> LinkTable::queued_after(const std::string& peer, std::uint64_t seq,
                                            std::size_t count, std::size_t bytes) {
  std::vector<Parcel> parcels;
  const auto wants_more_after = [&](Parcel parcel) {
    count -= std::min(count, parcel.count());
    bytes -= std::min(bytes, parcel.items.text().size());
    parcels.push_back(std::move(parcel));
    return count > 0 && bytes > 0;
  };
  const std::deque<Parcel>& recent = queues_.at(peer).recent;
  auto next = first_after(recent, seq);
  if (next == recent.end() || next->first > seq + 1) {
    database_.for_each(
        "SELECT first, last, mark, items FROM outbox WHERE peer = ? AND lane = 0 AND last > ? "
        "ORDER BY last",
        {peer, seq}, [&](ResultRow& row) { return wants_more_after(read_parcel(row)); });
    return parcels;
  }
  while (next != recent.end() && wants_more_after(*next)) ++next;
  return parcels;
}

std::uint64_t LinkTable::stream_position(const std::string& stream) {
  if (const auto moved = streams_.find(stream); moved != streams_.end()) return moved->second;
  return database_.first("SELECT seq FROM streams WHERE stream = ?", {stream}, &ResultRow::number)
      .value_or(0);
}

void LinkTable::save_stream_position(const std::string& stream, std::uint64_t seq) {
  streams_[stream] = seq;
  unlogged_streams_.insert(stream);
  urgent_ = true;
}

bool LinkTable::is_crowded() const { return recent_bytes_ > most_recent_bytes; }

void LinkTable::write(LogRow& row, bool with_parcels) {
  ListBuilder links;
  ListBuilder parcels;
  for (const std::string& peer : unlogged_) {
    Queue& queue = queues_.at(peer);
    write_link(peer, queue.record, [&](const auto&... values) { links.add_list(values...); });
    auto parcel = first_after(queue.recent, std::exchange(queue.logged, queue.record.queued));
    for (; with_parcels && parcel != queue.recent.end(); ++parcel) {
      parcels.add_list(peer, only_lane, parcel->first, parcel->last.seq, parcel->last.mark,
                       parcel->items);
    }
  }
  ListBuilder streams;
  for (const std::string& stream : unlogged_streams_) streams.add_list(stream, streams_.at(stream));
  row.links = links.take();
  row.parcels = parcels.take();
  row.streams = streams.take();
  unlogged_.clear();
  unlogged_bytes_ = 0;
  unlogged_streams_.clear();
  urgent_ = false;
}

void LinkTable::replay(const LogRow& row) {
  for (const Json& list : row.parcels.elements()) {
    Tuple in(list);
    Queue& queue = queues_[in.text()];
    in.number();
    recent_bytes_ += queue.recent.emplace_back(read_parcel(in)).items.text().size();
  }
  for (const Json& list : row.links.elements()) {
    Tuple in(list);
    const auto [peer, record] = read_link(in);
    Queue& queue = queues_[peer];
    queue.record = record;
    queue.logged = record.queued;
    queue.unfolded = true;
    drop_acknowledged(queue);
  }
  for (const Json& list : row.streams.elements()) {
    Tuple in(list);
    const std::string stream = in.text();
    streams_[stream] = in.number();
  }
}

void LinkTable::fold() {
  for (auto& [peer, queue] : queues_) {
    if (std::exchange(queue.unfolded, false)) fold(peer, queue);
  }
  for (const auto& [stream, seq] : std::exchange(streams_, {}))
    database_.run("REPLACE INTO streams VALUES (?, ?)", {stream, seq});
  unlogged_.clear();
  unlogged_bytes_ = 0;
  unlogged_streams_.clear();
  urgent_ = false;
  if (recent_bytes_ < most_recent_bytes / 2) return;
  for (auto& [peer, queue] : queues_) queue.recent.clear();
  recent_bytes_ = 0;
}

void LinkTable::fold(const std::string& peer, Queue& queue) {
  write_link(peer, queue.record, [&](const auto&... values) {
    database_.run("REPLACE INTO folded_links VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", {values...});
  });
  database_.run("DELETE FROM outbox WHERE peer = ? AND lane = 0 AND last <= ?",
                {peer, queue.record.acked.seq});
  for (const auto& [first, last, items] : queue.recent) {
    if (last.seq <= queue.folded) continue;
    database_.run("INSERT INTO outbox VALUES (?, 0, ?, ?, ?, ?)",
                  {peer, first, last.seq, last.mark, items});
  }
  queue.folded = queue.logged = queue.record.queued;
}

}  // namespace reparley
