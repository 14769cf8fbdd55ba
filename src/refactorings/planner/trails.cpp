#include "refactorings/planner/trails.hpp"

#include <algorithm>
#include <map>

namespace reparley::planner {
namespace {

constexpr std::size_t most_long_trails = 1'500;

class Walker {
 public:
  Walker(const std::vector<Message>& fresh, const std::vector<Message>& kept) : fresh_(fresh) {
    needs_.reserve(fresh.size());
    for (const Message& message : fresh) needs_.push_back(needs_of(message.guard));
    for (const auto* messages : {&fresh, &kept}) {
      for (const Message& message : *messages) {
        for (const Meaning& meaning : message.meanings) ++sources_[meaning];
        for (const auto& each : message.conditional_meanings) ++sources_[each.meaning];
      }
    }
  }

  std::vector<Trail> run() const {
    std::vector<Trail> trails(fresh_.size());
    for (std::size_t i = 0; i < fresh_.size(); ++i) {
      trails[i].hops = {i};
      trails[i].content.add(fresh_[i]);
    }
    const std::size_t most = fresh_.size() + most_long_trails;
    for (std::size_t i = 0; i < trails.size(); ++i) {
      for (std::size_t next = 0; next < fresh_.size() && trails.size() < most; ++next) {
        if (may_follow(trails[i].hops, next)) trails.push_back(extended(trails[i], next));
      }
    }
    return trails;
  }

 private:
  bool may_follow(const Hops& hops, std::size_t next) const {
    if (fresh_[hops.back()].receiver != fresh_[next].sender) return false;
    return std::ranges::none_of(
        hops, [&](std::size_t hop) { return hop == next || waits_for(hop, next); });
  }

  bool waits_for(std::size_t hop, std::size_t other) const {
    return std::ranges::any_of(fresh_[other].meanings, [&](const Meaning& meaning) {
      return needs_[hop].contains(meaning) && sources_.at(meaning) == 1;
    });
  }

  Trail extended(Trail trail, std::size_t next) const {
    const std::size_t last = trail.hops.back();
    trail.doubt += (waits_for(next, last) ? 0 : 1) + (next == last + 1 ? 0 : 1);
    trail.hops.push_back(next);
    trail.content.add(fresh_[next]);
    return trail;
  }

  const std::vector<Message>& fresh_;
  std::vector<std::set<Meaning>> needs_;
  std::map<Meaning, std::size_t> sources_;  ///< How many messages mean it.
};

}  // namespace

void Content::add(const Message& message) {
  meanings.insert(message.meanings.begin(), message.meanings.end());
  for (const Field& field : message.fields) fields.insert(field.name.text);
}

void Content::add(const Content& other) {
  meanings.insert(other.meanings.begin(), other.meanings.end());
  fields.insert(other.fields.begin(), other.fields.end());
}

std::vector<Trail> trails_among(const std::vector<Message>& fresh,
                                const std::vector<Message>& kept) {
  return Walker(fresh, kept).run();
}

std::set<Meaning> needs_of(const Formula& guard) {
  if (guard.kind == Formula::Kind::atom) return {guard.atom};
  std::set<Meaning> needs;
  if (guard.kind != Formula::Kind::conjunction) return needs;
  for (const Formula& operand : guard.operands) needs.merge(needs_of(operand));
  return needs;
}

}  // namespace reparley::planner
