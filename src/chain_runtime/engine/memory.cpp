#include "chain_runtime/engine/memory.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <ranges>
#include <utility>

namespace reparley {
namespace {

/// Counters are rows too. No user's table has the empty name.
constexpr std::string_view counters;

/// A part of a message would keep all of the message in memory.
Json detached(const Json& value) { return Json::trusted(std::string(value.text())); }

std::optional<Held> take_first(std::vector<Held>& all, const std::string& name) {
  const auto first = std::ranges::find(all, name, &Held::name);
  if (first == all.end()) return std::nullopt;
  Held held = std::move(*first);
  all.erase(first);
  return held;
}

}  // namespace

void Memory::set(const std::string& variable, const Value& value) {
  if (!variables_) variables_ = conversation_.variables;
  if (value) {
    (*variables_)[variable] = detached(*value);
  } else {
    variables_->erase(variable);
  }
}

Status Memory::keep(Held message, std::optional<Duration> within) {
  if (own_kept().size() == most_kept) {
    return Error{"limit", fmt::format("the conversation already keeps {} messages", most_kept)};
  }
  if (within) message.expires = now() + *within;
  watch_expiry(own_kept().emplace_back(std::move(message)).name);
  return {};
}

std::optional<Held> Memory::take(const std::string& slot) { return take_first(own_kept(), slot); }

void Memory::expire(const std::string& slot) {
  const Instant time = now();
  const auto is_due = [&](const Held& held) {
    return held.name == slot && held.expires && held.expires <= time;
  };
  std::ranges::copy_if(own_kept(), std::back_inserter(expired_), is_due);
  std::erase_if(own_kept(), is_due);
  watch_expiry(slot);
}

/// One alarm for each slot, for whichever of its messages is due first.
void Memory::watch_expiry(const std::string& slot) {
  std::optional<Instant> first;
  for (const Held& held : own_kept()) {
    if (held.name == slot && held.expires)
      first = std::min(*held.expires, first.value_or(*held.expires));
  }
  if (first) alarms_.push_back({Expiry{slot}, std::max(*first - now(), Duration(0))});
}

void Memory::start(Held timer, Duration after) {
  stop(timer.name);
  alarms_.push_back({Timeout{timer.name}, after});
  const auto at = std::ranges::lower_bound(own_timers(), timer.name, {}, &Held::name);
  own_timers().insert(at, std::move(timer));
}

std::optional<Held> Memory::stop(const std::string& timer) {
  return take_first(own_timers(), timer);
}

void Memory::commit(ConversationState& conversation, Outcome& outcome) {
  if (variables_) conversation.variables = std::move(*variables_);
  if (kept_) conversation.kept = std::move(*kept_);
  if (timers_) conversation.timers = std::move(*timers_);
  outcome.rows = std::move(rows_);
  outcome.timers = std::move(alarms_);
  outcome.expired = std::move(expired_);
}

Value Memory::lookup(std::string_view table, const std::string& key) {
  for (const Row& row : std::views::reverse(rows_)) {
    if (row.table == table && row.key == key) return row.value;
  }
  return world_.lookup(table, key);
}

std::size_t Memory::kept(std::string_view slot) {
  return std::ranges::count(kept_ ? *kept_ : conversation_.kept, slot, &Held::name);
}

Json Memory::next(std::string_view counter) {
  const std::string key(counter);
  Json number = Json::integer(lookup(counters, key).value_or(Json()).as_integer().value_or(0) + 1);
  put({std::string(counters), key, number});
  return number;
}

std::vector<Held>& Memory::own_kept() { return kept_ ? *kept_ : kept_.emplace(conversation_.kept); }

std::vector<Held>& Memory::own_timers() {
  return timers_ ? *timers_ : timers_.emplace(conversation_.timers);
}

}  // namespace reparley
