#include "dsl/building/builders.hpp"
#include "support/json_string.hpp"

namespace reparley::dsl {
namespace {

Passage passage_from(const Node& node) {
  const std::vector<Node> parts = node.children();
  const Node& message = parts.front();
  Passage passage{
      .direction = node.kind() == NodeKind::sending ? Direction::snd : Direction::rcv,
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

Operation operation_from(const Node& node) {
  const std::vector<Node> parts = node.children();
  switch (node.kind()) {
    case NodeKind::emission:
      return Emission{passage_from(parts[0]), each_from(parts, edit_from, 1)};
    case NodeKind::assignment: return Assignment{name_from(parts[0]), expression_from(parts[1])};
    case NodeKind::invocation: return Invocation{expression_from(parts[0])};
    default: return Failure{decode_json_string(node.text())};
  }
}

Place head_of(const Node& interceptor, const Node& trigger) {
  Place head = interceptor.place();
  const Place last = trigger.place();
  head.size = last.offset + last.size - head.offset;
  return head;
}

Interceptor interceptor_from(const Node& node) {
  const std::vector<Node> parts = node.children();
  Interceptor interceptor{.trigger = passage_from(parts[0]), .place = head_of(node, parts[0])};
  if (node.kind() == NodeKind::kill) {
    interceptor.kind = Interceptor::Kind::kill;
    return interceptor;
  }
  if (const std::vector<Node> condition = parts[1].children(); !condition.empty()) {
    interceptor.condition = expression_from(condition.front());
  }
  interceptor.operations = each_from(parts, operation_from, 2);
  return interceptor;
}

}  // namespace

Chain chain_from(const Node& node) {
  const std::vector<Node> parts = node.children();
  return {name_from(parts.front()), each_from(parts, interceptor_from, 1)};
}

}  // namespace reparley::dsl
