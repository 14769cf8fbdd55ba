#pragma once

#include <cstddef>
#include <string_view>
#include <unordered_map>

#include "chain_runtime/codec/codec.hpp"

namespace reparley {

/// Encodes and decodes the states of conversations, and remembers those that hold nothing but
/// facts: all conversations of a protocol go through the same few of them.
class StateMemo {
 public:
  explicit StateMemo(const Codec& codec) : codec_(codec) {}

  Json encode(const ConversationState& state);
  Result<ConversationState> decode(const Json& json);

 private:
  struct Hash {
    std::size_t operator()(const ConversationState& state) const;
  };

  Json remember(const ConversationState& state);

  const Codec& codec_;
  std::unordered_map<ConversationState, Json, Hash> texts_;
  std::unordered_map<std::string_view, const ConversationState*>
      states_;  ///< Points into `texts_`.
};

}  // namespace reparley
