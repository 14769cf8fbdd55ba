#include "chain_runtime/engine/agent_terms.hpp"

#include <algorithm>

#include "support/unicode.hpp"

namespace reparley {

bool is_left_to_agent(const Seat& seat, const InterceptorRule& rule) {
  return rule.declared->by_agent && !seat.stands_in_for_agent;
}

bool passes_on(const InterceptorRule& rule) {
  return std::ranges::any_of(rule.headings, [&](const Heading& heading) {
    return heading.direction == rule.trigger.direction && heading.type == rule.trigger.type;
  });
}

std::optional<TakenOver> find_taken_over(const Program& program, const Seat& seat,
                                         std::string_view type) {
  if (seat.speaks != 0 || seat.wire == 0) return std::nullopt;
  const std::string name = composed(type);
  const Layer& layer = program.version(1).layers[seat.role];
  for (std::size_t position = 0; position < layer.size() && !name.empty(); ++position) {
    const InterceptorRule& rule = layer.at(position);
    if (!is_left_to_agent(seat, rule)) continue;
    const auto sent = std::ranges::find_if(rule.headings, [&](const Heading& heading) {
      return heading.direction == Direction::snd && program.name_of(heading.type) == name;
    });
    if (sent == rule.headings.end()) continue;
    const bool replaces = rule.trigger.direction == Direction::snd &&
                          sent == rule.headings.begin() && !passes_on(rule);
    return TakenOver{*sent, position,
                     replaces ? program.version(0).find_message(rule.trigger.type) : nullptr};
  }
  return std::nullopt;
}

}  // namespace reparley
