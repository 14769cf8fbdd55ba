#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "chain_runtime/engine/event.hpp"

namespace reparley {

/// An envelope, with its place in its sender's journal.
struct Letter {
  Envelope envelope;
  std::uint64_t entry = 0;  ///< The entry for sending it.
  std::uint64_t cause = 0;  ///< The entry for the event that made it.

  bool operator==(const Letter&) const = default;
};

/// Tells a party that its agent's message has led to a dead letter.
struct Notice {
  VersionId version = 0;  ///< The conversation's.
  RoleId at = 0;          ///< Where it died.
  Origin origin;
  Error error;

  bool operator==(const Notice&) const = default;
};

/// What a link carries exactly once.
struct LinkItem {
  std::string engagement;
  std::string conversation;
  std::variant<Letter, Notice> content;

  bool operator==(const LinkItem&) const = default;
};

}  // namespace reparley
