#include "chain_runtime/engine/hop_meter.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace reparley {
namespace {

constexpr std::size_t most_origins = 65'536;

}  // namespace

void HopMeter::charge(Envelope& envelope, const std::string& engagement) {
  // First hops come from one event, and the engine has counted those. They are most traffic.
  if (envelope.hops <= 1) return;
  if (arrivals_.size() == most_origins) arrivals_.clear();
  const Origin& origin = envelope.origin;
  const std::uint32_t count =
      ++arrivals_[fmt::format("{} {} {}", origin.role, origin.serial, engagement)];
  envelope.hops = std::max(envelope.hops, count);
}

}  // namespace reparley
