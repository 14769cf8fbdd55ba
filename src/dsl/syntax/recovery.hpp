#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "dsl/syntax/mistake.hpp"
#include "support/diagnostic.hpp"

namespace reparley::dsl {

/// Reports one file's mistakes, except those that an earlier one has probably caused, and finds
/// where to go on after each.
class Recovery {
 public:
  explicit Recovery(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  /// Returns the last token to skip, which is never before the statement's first. Fills in the
  /// mistake's `open_brackets` itself.
  Token after(Mistake mistake, bool in_block);

  void report_unclosed(const Place& brace);

  /// A statement or a block's head has matched, so parser and author agree on where they are.
  void regain_footing() { in_doubt_ = false; }

  /// Whether reading on is wasted work.
  bool exhausted() const;

 private:
  void report(const Mistake& mistake, bool in_block);

  Diagnostics& diagnostics_;
  std::size_t mistakes_ = 0;  ///< Reported or not.
  bool in_doubt_ = false;     ///< Whether the last place to go on from was a guess.
  std::optional<std::uint32_t> last_offset_;
};

}  // namespace reparley::dsl
