#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "chain_runtime/deployment/membership.hpp"
#include "chain_runtime/engine/program.hpp"
#include "chain_runtime/store/store.hpp"
#include "protocols/environment.hpp"

namespace reparley {

/// What all the parts of a party work with. All of it must outlive them, and they are called only
/// inside a transaction of `store`.
struct PartyContext {
  const Program& program;
  const Membership& member;
  Store& store;
  Environment& environment;  ///< Their only source of time and chance.

  const std::string& name() const { return member.name.text; }
  VersionId top() const { return member.speaks.value_or(0); }

  /// For what is kept about each of `member.engagements`.
  std::size_t index_of(const Engagement& engagement) const {
    return &engagement - member.engagements.data();
  }

  Instant now() const { return environment.now(); }
  void log(std::string_view line) const { environment.log(line); }
};

/// For what was decoded from the store, and so can fail only if that is damaged.
template <class T>
T intact(Result<T> decoded) {
  if (!decoded) throw DamagedStore(decoded.error().message);
  return *std::move(decoded);
}

/// Of two times at which something is due, where nothing stands for never.
inline std::optional<Instant> earlier(std::optional<Instant> a, std::optional<Instant> b) {
  if (a && b) return std::min(*a, *b);
  return a ? a : b;
}

}  // namespace reparley
