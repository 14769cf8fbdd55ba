#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "protocols/protocol.hpp"

namespace reparley::planner {

/// Fresh messages by their numbers, each sent by the receiver of the one before.
using Hops = std::vector<std::size_t>;

/// What some messages say between them.
struct Content {
  std::set<Meaning> meanings;
  std::set<std::string> fields;

  void add(const Message& message);
  void add(const Content& other);
};

struct Trail {
  Hops hops;
  Content content;

  /// How little speaks for it: a hop may ask nothing of the one before, or be declared elsewhere.
  int doubt = 0;
};

/// Every message alone, and then a bounded number of longer trails, shortest first. None has a hop
/// whose guard needs what only a later hop means.
std::vector<Trail> trails_among(const std::vector<Message>& fresh,
                                const std::vector<Message>& kept);

/// What must have happened for a guard to hold, as far as its conjunctions show.
std::set<Meaning> needs_of(const Formula& guard);

}  // namespace reparley::planner
