#include "agents/bdi/mailbox.hpp"

#include <iterator>
#include <utility>

namespace reparley::agents::detail {

void Mailbox::add(Message message) {
  const auto kept = messages_.insert(messages_.end(), std::move(message));
  by_topic_.emplace(Topic{kept->type, kept->conversation}, kept);
}

std::optional<Message> Mailbox::take(const Topic& topic) {
  const auto [oldest, end] = by_topic_.equal_range(topic);
  if (oldest == end) return std::nullopt;
  Message message = std::move(*oldest->second);
  messages_.erase(oldest->second);
  by_topic_.erase(oldest);
  return message;
}

std::vector<Message> Mailbox::take_all() {
  std::vector<Message> all(std::move_iterator(messages_.begin()),
                           std::move_iterator(messages_.end()));
  by_topic_.clear();
  messages_.clear();
  return all;
}

}  // namespace reparley::agents::detail
