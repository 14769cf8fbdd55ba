#pragma once

#include <reparley/message.hpp>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace reparley::agents::detail {

/// What a plan asks for a message by.
struct Topic {
  std::string type;
  std::string conversation;
  std::string chain;

  auto operator<=>(const Topic&) const = default;
};

/// Of a message or a dead letter.
template <class Content>
Topic topic_of(const Content& content) {
  return {content.type, content.conversation, content.chain};
}

/// The messages that arrived before any plan wanted them.
class Mailbox {
 public:
  std::size_t size() const { return messages_.size(); }

  /// `arrival` is its number among all that the agent has taken, and is higher each time.
  void add(std::uint64_t arrival, Message message);

  /// The lowest such number here that is past `arrival`.
  std::optional<std::uint64_t> first_after(std::uint64_t arrival) const;
  const Message& at(std::uint64_t arrival) const { return messages_.at(arrival); }

  /// Both give the oldest first.
  std::optional<Message> take(const Topic& topic);
  std::vector<Message> take_all();

 private:
  std::map<std::uint64_t, Message> messages_;
  std::multimap<Topic, std::uint64_t> by_topic_;
};

}  // namespace reparley::agents::detail
