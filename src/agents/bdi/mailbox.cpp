#include "agents/bdi/mailbox.hpp"

#include <utility>

namespace reparley::agents::detail {

void Mailbox::add(std::uint64_t arrival, Message message) {
  by_topic_.emplace(topic_of(message), arrival);
  messages_.emplace(arrival, std::move(message));
}

std::optional<std::uint64_t> Mailbox::first_after(std::uint64_t arrival) const {
  const auto first = messages_.upper_bound(arrival);
  return first == messages_.end() ? std::nullopt : std::optional(first->first);
}

std::optional<Message> Mailbox::take(const Topic& topic) {
  const auto [oldest, end] = by_topic_.equal_range(topic);
  if (oldest == end) return std::nullopt;
  Message message = std::move(messages_.at(oldest->second));
  messages_.erase(oldest->second);
  by_topic_.erase(oldest);
  return message;
}

std::vector<Message> Mailbox::take_all() {
  std::vector<Message> all;
  all.reserve(messages_.size());
  for (auto& [arrival, message] : messages_) all.push_back(std::move(message));
  by_topic_.clear();
  messages_.clear();
  return all;
}

}  // namespace reparley::agents::detail
