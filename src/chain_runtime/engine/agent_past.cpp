#include "chain_runtime/engine/agent_past.hpp"

#include <algorithm>
#include <utility>

namespace reparley {
namespace {

using Way = AgentPast::Way;

Way advanced(const AgentPast& past, Way way, std::uint32_t seen) {
  if (seen > way.seen) {
    way.facts.merge(past.deliveries[seen - 1]);
    way.seen = seen;
  }
  return way;
}

std::uint64_t total_count(const Facts& facts) {
  std::uint64_t total = 0;
  for (const Facts::Entry& entry : facts.entries()) total += entry.count;
  return total;
}

bool has_seen_less(const Way& a, const Way& b) {
  if (a.seen != b.seen) return a.seen < b.seen;
  const auto order = total_count(a.facts) <=> total_count(b.facts);
  return std::is_eq(order) ? a.facts < b.facts : std::is_lt(order);
}

void sort_distinct(std::vector<Way>& ways) {
  std::ranges::sort(ways, has_seen_less);
  ways.erase(std::ranges::unique(ways).begin(), ways.end());
}

/// Takes the agent to have seen the first `count` deliveries.
void forget_deliveries(AgentPast& past, std::uint32_t count) {
  for (Way& way : past.ways) {
    way = advanced(past, std::move(way), count);
    way.seen -= count;
  }
  past.deliveries.erase(past.deliveries.begin(), past.deliveries.begin() + count);
}

/// Keeps the ways that no other turns into just by seeing more.
void keep_essential(AgentPast& past, std::vector<Way> ways) {
  sort_distinct(ways);
  past.ways.clear();
  for (Way& way : ways) {
    const auto leads_to_it = [&](const Way& kept) { return advanced(past, kept, way.seen) == way; };
    if (std::ranges::any_of(past.ways, leads_to_it)) continue;
    if (past.ways.size() == most_doubts) past.ways.erase(past.ways.begin());
    past.ways.push_back(std::move(way));
  }
  forget_deliveries(past, past.ways.front().seen);
}

/// Deliveries that tell no way anything new need not be told apart.
void forget_known_deliveries(AgentPast& past) {
  const auto is_news = [&](const Facts& delivery) {
    return std::ranges::any_of(past.ways, [&](auto& way) { return !way.facts.includes(delivery); });
  };
  const auto first_news = std::ranges::find_if(past.deliveries, is_news);
  forget_deliveries(past, static_cast<std::uint32_t>(first_news - past.deliveries.begin()));
}

}  // namespace

std::vector<Way> ways_to_send(const AgentPast& past, const Condition& guard, const Facts& shared) {
  std::vector<Way> ways;
  for (const Way& known : past.ways) {
    for (std::uint32_t seen = known.seen; seen <= past.deliveries.size(); ++seen) {
      Way way = advanced(past, known, seen);
      way.facts.merge(shared);
      if (guard.holds(way.facts)) ways.push_back(std::move(way));
    }
  }
  sort_distinct(ways);
  return ways;
}

void record_send(AgentPast& past, std::vector<Way> ways) {
  keep_essential(past, std::move(ways));
  forget_known_deliveries(past);
}

bool hinders(const Facts& news, const Facts& known, std::span<const FactId> hindrances) {
  return std::ranges::any_of(hindrances,
                             [&](FactId fact) { return news.count(fact) > known.count(fact); });
}

void record_delivery(AgentPast& past, const Facts& facts, std::span<const FactId> hindrances) {
  const Facts earlier = past.deliveries.empty() ? Facts() : past.deliveries.back();
  const bool in_doubt = std::ranges::any_of(past.ways, [&](const Way& way) {
    return hinders(facts, way.facts, hindrances) &&
           hinders(facts, merged(way.facts, earlier), hindrances);
  });
  if (in_doubt) {
    past.deliveries.push_back(merged(earlier, facts));
    if (past.deliveries.size() > most_doubts) forget_deliveries(past, 1);
    return;
  }
  if (!past.deliveries.empty()) past.deliveries.back().merge(facts);
  for (Way& way : past.ways) {
    if (way.seen == past.deliveries.size()) way.facts.merge(facts);
  }
}

}  // namespace reparley
