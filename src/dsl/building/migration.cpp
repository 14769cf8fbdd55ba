#include <span>

#include "dsl/building/builders.hpp"

namespace reparley::dsl {
namespace {

Argument argument_from(const Node& node) {
  if (node.kind() == NodeKind::message) return message_from(node);
  return expression_from(node);
}

Option option_from(const Node& node) {
  const std::vector<Node> parts = node.children();
  return {name_from(parts[0]), argument_from(parts[1])};
}

Step step_from(const Node& node) {
  const std::vector<Node> parts = node.children();
  Step step{.refactoring = name_from(parts.front()), .place = node.place()};
  step.arguments.reserve(parts.size() - 1);
  for (const Node& part : std::span(parts).subspan(1)) {
    if (part.kind() == NodeKind::option) {
      step.options.push_back(option_from(part));
    } else {
      step.arguments.push_back(argument_from(part));
    }
  }
  return step;
}

Mapping mapping_from(const Node& node) {
  const std::vector<Node> parts = node.children();
  return {name_from(parts.front()), each_from(parts, name_from, 1)};
}

RoleMapping role_mapping_from(const Node& node) {
  const std::vector<Node> parts = node.children();
  return {name_from(parts[0]), name_from(parts[1])};
}

}  // namespace

Migration migration_from(const Node& node) {
  const std::vector<Node> parts = node.children();
  Migration migration{name_from(parts[0]), name_from(parts[1]), name_from(parts[2])};
  for (const Node& part : std::span(parts).subspan(3)) {
    switch (part.kind()) {
      case NodeKind::mapping: migration.mappings.push_back(mapping_from(part)); break;
      case NodeKind::role_mapping:
        migration.role_mappings.push_back(role_mapping_from(part));
        break;
      case NodeKind::proposition: migration.propositions.push_back(name_from(part)); break;
      case NodeKind::commitment: migration.commitments.push_back(commitment_from(part)); break;
      case NodeKind::chain: migration.chains.push_back(chain_from(part)); break;
      default: migration.steps.push_back(step_from(part));
    }
  }
  return migration;
}

}  // namespace reparley::dsl
