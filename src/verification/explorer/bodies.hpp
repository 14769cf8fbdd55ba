#pragma once

#include <span>
#include <vector>

#include "protocols/chain.hpp"
#include "protocols/protocol.hpp"

namespace reparley::explorer {

/// Bodies with unknown values that together stand for every legal body of `message`.
///
/// One would do, but then `if .via == "fax"` and `if .via == "email"` could both fail. So each
/// field that `interceptors` look at is split by its presence and by its declared alternatives.
std::vector<Json> abstract_bodies(const Message& message,
                                  std::span<const Interceptor* const> interceptors);

}  // namespace reparley::explorer
