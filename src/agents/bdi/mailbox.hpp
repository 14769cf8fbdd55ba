#pragma once

#include <reparley/message.hpp>

#include <compare>
#include <cstddef>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace reparley::agents::detail {

/// What a plan asks for a message by.
struct Topic {
  std::string type;
  std::string conversation;

  auto operator<=>(const Topic&) const = default;
};

/// The messages that arrived before any plan wanted them.
class Mailbox {
 public:
  std::size_t size() const { return messages_.size(); }

  void add(Message message);

  /// Both give the oldest first.
  std::optional<Message> take(const Topic& topic);
  std::vector<Message> take_all();

 private:
  std::list<Message> messages_;
  std::multimap<Topic, std::list<Message>::iterator> by_topic_;
};

}  // namespace reparley::agents::detail
