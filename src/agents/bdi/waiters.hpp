#pragma once

#include <map>
#include <optional>
#include <utility>

namespace reparley::agents::detail {

class Attempt;

/// The plans that wait for one kind of thing, ordered by what they wait for and then by arrival.
template <class Key>
class Waiters {
  using Entries = std::multimap<Key, Attempt*>;

 public:
  /// Keeps a plan in the line for as long as it exists.
  class Ticket {
   public:
    Ticket(Waiters& waiters, const Key& key, Attempt& attempt)
        : entries_(waiters.entries_), entry_(entries_.emplace(key, &attempt)) {}
    Ticket(const Ticket&) = delete;
    Ticket& operator=(const Ticket&) = delete;
    ~Ticket() { entries_.erase(entry_); }

   private:
    Entries& entries_;
    typename Entries::iterator entry_;
  };

  std::optional<Key> least() const {
    return entries_.empty() ? std::nullopt : std::optional(entries_.begin()->first);
  }

  /// Both are null if there is none.
  Attempt* first_for(const Key& key) const {
    const auto [first, end] = entries_.equal_range(key);
    return first == end ? nullptr : first->second;
  }

  Attempt* first_up_to(const Key& key) const {
    return entries_.empty() || key < entries_.begin()->first ? nullptr : entries_.begin()->second;
  }

 private:
  Entries entries_;
};

}  // namespace reparley::agents::detail
