#pragma once

#include <reparley/client.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace reparley::agents {

/// What a frame from the chain says. One that makes no sense says nothing.
struct ChainFrame {
  std::optional<Position> ack;  ///< Its stream is empty if the chain names none.
  std::optional<Position> position;
  std::optional<Incoming> content;

  /// The chain will send again all that is past this. If it names none, it sends nothing again.
  std::optional<std::uint64_t> acked;
};

/// Throws for a message that no chain would take, since it might be sent again for ever.
std::string message_frame(const Message& message, const Position& position,
                          const ClientOptions& options);

std::string ack_frame(const Position& position);

/// Throws `limit` for a frame too deep to read, since it may hold a delivery.
ChainFrame read_frame(std::string_view text, const ClientOptions& options);

}  // namespace reparley::agents
