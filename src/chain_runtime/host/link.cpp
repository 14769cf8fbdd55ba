#include "chain_runtime/host/link.hpp"

#include <fmt/core.h>

#include "support/unicode.hpp"

namespace reparley {
namespace {

constexpr Duration hello_interval = std::chrono::seconds(2);

Error replaced(const std::string& party) {
  return {"store-replaced",
          fmt::format("`{}` has another state file than before, so messages could be lost or "
                      "doubled; put its own back",
                      party)};
}

Error rolled_back(const std::string& party) {
  return {"store-rolled-back",
          fmt::format("`{}` has an older copy of its state file, so messages could be lost or "
                      "doubled; put the latest back",
                      party)};
}

}  // namespace

Link::Link(const PartyContext& context, std::string peer, Outbox& outbox)
    : context_(context), peer_(std::move(peer)), outbox_(outbox) {
  const LinkRecord record = context.store.link(peer_);
  peer_store_ = record.peer_store;
  received_ = record.received;
}

void Link::receive(const LinkFrame& frame, const Accept& accept) {
  if (frame.hello || !frame.parcels.empty()) owes_answer_ = true;
  update(disagreement_, find_disagreement(frame), context_.name());
  if (disagreement_) return;
  update(peer_halted_, frame.halted, peer_);
  if (frame.hello) outbox_.rewind();
  outbox_.acknowledge(frame.received.seq);
  const std::uint64_t before = received_.seq;
  take_parcels(frame, accept);
  if (!peer_store_ || received_.seq != before) {
    peer_store_ = frame.store;
    context_.store.save_received(peer_, frame.store, received_);
  }
}

/// Each end checks only its own store for a rollback. A frame that seems to show the peer's store
/// going back may merely be late.
std::optional<Error> Link::find_disagreement(const LinkFrame& frame) const {
  if (frame.format != LinkFrame::current_format || frame.lane != 0) {
    return Error{
        "unknown-format",
        fmt::format("`{}` writes format {} in lane {}, and `{}` reads only format {} in lane 0",
                    peer_, frame.format, frame.lane, context_.name(), LinkFrame::current_format)};
  }
  if (peer_store_ && frame.store != *peer_store_) return replaced(peer_);
  if (frame.peer_store && frame.peer_store != context_.store.id()) return replaced(context_.name());
  if (frame.acked > received_.seq || !outbox_.accounts_for(frame.received)) {
    return rolled_back(context_.name());
  }
  return std::nullopt;
}

void Link::take_parcels(const LinkFrame& frame, const Accept& accept) {
  const Cursor* previous = &frame.after;
  for (const Parcel& parcel : frame.parcels) {
    // Any other parcel is a duplicate, comes after a gap, or belongs to another past.
    if (*std::exchange(previous, &parcel.cursor) != received_) continue;
    const Status taken = accept(parcel.item);
    update(obstacle_, taken ? std::nullopt : std::optional(taken.error()), context_.name());
    if (!taken) return;
    received_ = parcel.cursor;
  }
}

void Link::update(std::optional<Error>& halt, const std::optional<Error>& reason,
                  const std::string& where) {
  if (halt == reason) return;
  halt = reason;
  if (reason) {
    context_.log(fmt::format(
        "error[{}]: `{}` has halted the link with `{}`: {}", abbreviated(reason->code), where,
        where == peer_ ? context_.name() : peer_, abbreviated(reason->message, 500)));
  } else if (!is_halted()) {
    context_.log(fmt::format("the link with `{}` runs again", peer_));
  }
}

void Link::transmit(Transport& transport) {
  outbox_.rewind_if_overdue();
  if (next_hello().value_or(Instant::max()) <= context_.now()) owes_hello_ = true;
  const auto has_news = [&] {
    return owes_answer_ || owes_hello_ || (!disagreement_ && outbox_.has_unsent());
  };
  while (has_news() && transport.is_open(peer_)) {
    const LinkFrame frame = next_frame();
    transport.send(peer_, encode(frame));
    if (!frame.parcels.empty()) outbox_.note_sent(frame.parcels.back().cursor);
    if (std::exchange(owes_hello_, false)) last_hello_ = context_.now();
    owes_answer_ = false;
  }
}

/// A link that disagrees with its peer sends no items, so it keeps asking whether it still does.
std::optional<Instant> Link::next_hello() const {
  if (!disagreement_ || owes_hello_) return std::nullopt;
  return last_hello_ + hello_interval;
}

LinkFrame Link::next_frame() const {
  return {.from = context_.name(),
          .to = peer_,
          .store = context_.store.id(),
          .peer_store = peer_store_,
          .received = received_,
          .acked = outbox_.acked().seq,
          .hello = owes_hello_,
          .halted = disagreement_ ? disagreement_ : obstacle_,
          .after = outbox_.sent(),
          .parcels = disagreement_ ? std::vector<Parcel>() : outbox_.unsent()};
}

std::optional<Instant> Link::next_transmission() const {
  return earlier(outbox_.overdue_at(), next_hello());
}

}  // namespace reparley
