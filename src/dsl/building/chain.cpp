#include "dsl/building/builders.hpp"
#include "support/json_string.hpp"

namespace reparley::dsl {
namespace {

Passage passage_from(const Node& node) {
  const std::vector<Node> parts = node.children();
  const Node& message = parts.front();
  Passage passage{
      .direction = node.kind() == NodeKind::receiving ? Direction::rcv : Direction::snd,
      .message = message.kind() == NodeKind::init ? Name{"", message.place()} : name_from(message)};
  if (parts.size() > 1) passage.peer = name_from(parts[1]);
  return passage;
}

Edit edit_from(const Node& node) {
  const std::vector<Node> parts = node.children();
  Edit edit{.target = path_from(parts.front())};
  if (parts.size() > 1) edit.value = expression_from(parts[1]);
  return edit;
}

Iteration iteration_from(const Node& node) {
  const std::vector<Node> parts = node.children();
  return {name_from(parts[0]), expression_from(parts[1])};
}

Emission emission_from(const std::vector<Node>& parts) {
  const bool iterates = parts.size() > 1 && parts[1].kind() == NodeKind::iteration;
  Emission emission{passage_from(parts[0]), each_from(parts, edit_from, iterates ? 2 : 1)};
  if (iterates) emission.each = iteration_from(parts[1]);
  return emission;
}

std::optional<Duration> duration_among(const std::vector<Node>& parts) {
  if (parts.back().kind() != NodeKind::duration) return std::nullopt;
  return *duration_from(parts.back());
}

Operation operation_from(const Node& node) {
  const std::vector<Node> parts = node.children();
  switch (node.kind()) {
    case NodeKind::emission: return emission_from(parts);
    case NodeKind::assignment: return Assignment{name_from(parts[0]), expression_from(parts[1])};
    case NodeKind::invocation: return Invocation{expression_from(parts[0])};
    case NodeKind::keep: return Keep{name_from(parts[0]), duration_among(parts)};
    case NodeKind::take: return Take{name_from(parts[0]), name_from(parts[1])};
    case NodeKind::timing: return Timing{name_from(parts[0]), duration_among(parts)};
    case NodeKind::put:
      return Put{name_from(parts[0]), expression_from(parts[1]), expression_from(parts[2])};
    case NodeKind::absorb: return Absorb{};
    default: return Failure{decode_json_string(node.text())};
  }
}

Place head_of(const Node& interceptor, const Node& trigger) {
  Place head = interceptor.place();
  const Place last = trigger.place();
  head.size = last.offset + last.size - head.offset;
  return head;
}

}  // namespace

Interceptor interceptor_from(const Node& node) {
  const std::vector<Node> parts = node.children();
  if (node.kind() == NodeKind::taken_over) {
    Interceptor interceptor = interceptor_from(parts[0]);
    interceptor.by_agent = true;
    return interceptor;
  }
  Interceptor interceptor{.trigger = passage_from(parts[0]), .place = head_of(node, parts[0])};
  if (node.kind() == NodeKind::kill) {
    interceptor.kind = Interceptor::Kind::kill;
    return interceptor;
  }
  if (parts[0].kind() == NodeKind::timeout) interceptor.kind = Interceptor::Kind::timeout;
  if (const std::vector<Node> condition = parts[1].children(); !condition.empty()) {
    interceptor.condition = expression_from(condition.front());
  }
  interceptor.operations = each_from(parts, operation_from, 2);
  return interceptor;
}

Chain chain_from(const Node& node) {
  const std::vector<Node> parts = node.children();
  return {name_from(parts.front()), each_from(parts, interceptor_from, 1)};
}

}  // namespace reparley::dsl
