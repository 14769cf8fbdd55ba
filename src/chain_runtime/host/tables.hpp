#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "chain_runtime/engine/event.hpp"
#include "chain_runtime/host/party_context.hpp"

namespace reparley {

/// Writes the tables of a party's engagements, and keeps them within their limit.
class Tables {
 public:
  explicit Tables(const PartyContext& context);

  /// Makes all the changes, or fails with `limit` and makes none.
  Status change(const Engagement& engagement, const std::vector<Row>& changes);

 private:
  const PartyContext& context_;
  std::map<const Engagement*, std::size_t> sizes_;  ///< In rows, of all its tables together.
};

}  // namespace reparley
