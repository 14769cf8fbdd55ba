#include "dsl/syntax/tree.hpp"

#include <algorithm>

namespace reparley::dsl {

NodeKind Node::kind() const { return tree_->entries_[index_].kind; }

std::string_view Node::text() const {
  const SyntaxTree::Entry& entry = tree_->entries_[index_];
  return std::string_view(tree_->file_->text).substr(entry.offset, entry.size);
}

Place Node::place() const {
  const SyntaxTree::Entry& entry = tree_->entries_[index_];
  return {tree_->file_, entry.offset, entry.size};
}

std::vector<Node> Node::children() const {
  const auto& entries = tree_->entries_;
  std::vector<Node> children;
  for (std::uint32_t end = index_; end > entries[index_].first; end = entries[end - 1].first) {
    children.emplace_back(*tree_, end - 1);
  }
  std::ranges::reverse(children);
  return children;
}

void SyntaxTree::put(std::uint32_t index, const Entry& entry) {
  entries_.resize(index);
  entries_.push_back(entry);
}

}  // namespace reparley::dsl
