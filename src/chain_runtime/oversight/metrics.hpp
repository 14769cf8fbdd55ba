#pragma once

#include <string>

#include "chain_runtime/oversight/party_status.hpp"

namespace reparley {

inline constexpr const char* metrics_content_type = "text/plain; version=0.0.4; charset=utf-8";

/// In Prometheus's text exposition format. `status` has a summary.
std::string as_metrics(const PartyStatus& status);

}  // namespace reparley
