#include "dsl/syntax/token_input.hpp"

namespace reparley::dsl {

TokenInput::TokenInput(const std::shared_ptr<const SourceFile>& file, Detail detail,
                       const Quota& quota, Diagnostics& diagnostics)
    : file_(file),
      text_(file->text),
      detail_(detail),
      max_depth_(quota.max_depth),
      max_terms_(quota.max_terms - quota.terms),
      here_{0, token_at(text_, 0)},
      there_(here_),
      tree_(file),
      recovery_(diagnostics) {}

void TokenInput::note(const Alternatives& alternatives) {
  Attempt& attempt = token().offset == farthest_.token.offset ? farthest_ : nearer_;
  if (token().offset == attempt.token.offset) attempt.wanted.push_back(&alternatives);
}

void TokenInput::note_progress() {
  if (token().offset <= farthest_.token.offset) return;
  nearer_.token = std::exchange(farthest_.token, token());
  nearer_.wanted.swap(farthest_.wanted);
  farthest_.wanted.clear();
}

void TokenInput::move_to(std::uint32_t position) {
  std::swap(here_, there_);
  if (here_.position != position) here_ = {position, token_at(text_, position)};
}

void TokenInput::keep(NodeKind kind, const Opening& opening) {
  const std::uint32_t size = std::max(here_.position, opening.offset) - opening.offset;
  tree_.put(nodes_++, {kind, opening.offset, size, opening.nodes});
}

void TokenInput::refuse(std::uint32_t offset) const {
  const std::uint32_t end = offset < here_.position ? here_.position : token().end();
  throw TooDeep{{file_, offset, end - offset}};
}

void TokenInput::refuse_term() const { throw TooManyTerms{{file_, token().offset, token().size}}; }

void TokenInput::enter_block() {
  ++blocks_;
  recovery_.regain_footing();
}

void TokenInput::leave_block(const Token& brace, bool closed) {
  --blocks_;
  if (!closed) recovery_.report_unclosed({file_, brace.offset, brace.size});
}

void TokenInput::recover() {
  if (!std::exchange(noting_, true)) return resume_after({.offset = here_.position});
  resume_after(recovery_.after({file_, behind(), token(), nearer_, farthest_}, blocks_ > 0));
  if (recovery_.exhausted()) resume_after({.offset = static_cast<std::uint32_t>(text_.size())});
}

void TokenInput::resume_after(const Token& last) {
  move_to(last.end());
  nearer_ = {last};
  farthest_ = {token()};
}

}  // namespace reparley::dsl
