#include "refactorings/chain/shortening.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace reparley {
namespace {

const Emission* sole_emission(const Interceptor& interceptor) {
  const std::vector<Operation>& operations = interceptor.operations;
  const auto* emission =
      operations.size() == 1 ? std::get_if<Emission>(operations.data()) : nullptr;
  return emission != nullptr && !emission->each ? emission : nullptr;
}

bool only_passes_on(const Interceptor& interceptor) {
  const Emission* emission = sole_emission(interceptor);
  if (emission == nullptr || interceptor.condition || !emission->edits.empty()) return false;
  const Passage& passage = emission->passage;
  return !passage.is_init() && waits_for(interceptor, route_of(passage)) &&
         (!passage.peer || passage.peer == interceptor.trigger.peer);
}

std::size_t next_taker(const std::vector<Line>& lines, std::size_t maker, const Route& route) {
  const bool down = route.first == Direction::snd;
  for (std::size_t i = maker; down ? i + 1 < lines.size() : i > 0;) {
    i = down ? i + 1 : i - 1;
    if (waits_for(lines[i].interceptor, route)) return i;
  }
  return maker;
}

}  // namespace

bool drop_dead_lines(const LayeredChains& chains, LayeredChain& chain) {
  const auto traffic = ChainTraffic::widest(chains, chain);
  std::set<std::size_t> dead;
  for (std::size_t i = 0; i < chain.lines.size(); ++i) {
    if (!traffic.reaches(i) || only_passes_on(chain.lines[i].interceptor)) dead.insert(i);
  }
  return erase_lines(chain, std::move(dead));
}

Merger::Merger(const LayeredChains& chains, LayeredChain& chain, std::size_t maker, Route route)
    : chains_(chains),
      lines_(chain.lines),
      maker_(maker),
      route_(std::move(route)),
      taker_(next_taker(lines_, maker, route_)) {
  const auto makes_it = [&](const Operation& operation) {
    const auto* emission = std::get_if<Emission>(&operation);
    return emission != nullptr && route_of(emission->passage) == route_;
  };
  const std::vector<Operation>& operations = lines_[maker].interceptor.operations;
  operation_ = std::ranges::find_if(operations, makes_it) - operations.begin();
}

std::string Merger::obstacle(const ChainTraffic& traffic) const {
  const Line& maker = lines_[maker_];
  const Line& taker = lines_[taker_];
  if (taker_ == maker_ || is_kill(taker) || emission().passage.is_init()) {
    return fmt::format("no reaction takes {}", quoted(route_));
  }
  if (maker.layer != taker.layer) {
    return fmt::format("`{}` lies between the two, and its agents and conversations need both",
                       chains_.version(std::max(maker.layer, taker.layer)).name.text);
  }
  if (maker.interceptor.by_agent || taker.interceptor.by_agent) {
    return "the agent has taken one of the two over";
  }
  const auto peer = chains_.peer_of(emission().passage, maker.layer);
  if (taker.interceptor.condition || (peer && !ChainTraffic::always_takes(chains_, taker, peer))) {
    return fmt::format("the reaction to {} does not take every one", quoted(route_));
  }
  if (!traffic.reaches(maker_) || !traffic.reaches_in_one_way(taker_)) {
    return fmt::format("something else makes {} too", quoted(route_));
  }
  if (joins(maker.interceptor) || joins(taker.interceptor)) {
    return "one of the two keeps or takes a message";
  }
  if (!can_follow_edits()) {
    return "the first changes the message, and the second does more than send one on";
  }
  for (const Route& made : emissions_of(taker.interceptor)) {
    if (meets_the_same_lines(made)) continue;
    return fmt::format("{} would meet other interceptors than it does now", quoted(made));
  }
  return "";
}

void Merger::merge() {
  std::vector<Operation> inlined = std::move(lines_[taker_].interceptor.operations);
  if (const std::vector<Edit>& first = emission().edits; !first.empty()) {
    std::vector<Edit>& edits = std::get<Emission>(inlined.front()).edits;
    edits.insert(edits.begin(), first.begin(), first.end());
  }
  std::vector<Operation>& operations = lines_[maker_].interceptor.operations;
  const auto place = operations.erase(operations.begin() + std::ptrdiff_t(operation_));
  operations.insert(place, inlined.begin(), inlined.end());
  lines_[maker_].is_new = true;
  lines_.erase(lines_.begin() + std::ptrdiff_t(taker_));
}

const Emission& Merger::emission() const {
  return std::get<Emission>(lines_[maker_].interceptor.operations[operation_]);
}

/// Edits apply in order, so one emission can do those of two. Anything else would have to see the
/// message between them.
bool Merger::can_follow_edits() const {
  if (emission().each) return false;
  return emission().edits.empty() || sole_emission(lines_[taker_].interceptor) != nullptr;
}

/// What the taker makes will set out from the maker's place.
bool Merger::meets_the_same_lines(const Route& made) const {
  const auto [upper, lower] = std::minmax(maker_, taker_);
  for (std::size_t i = upper + 1; i < lower; ++i) {
    if (waits_for(lines_[i].interceptor, made)) return false;
  }
  return made.first == route_.first || !waits_for(lines_[maker_].interceptor, made);
}

}  // namespace reparley
