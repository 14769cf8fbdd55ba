#pragma once

#include <optional>
#include <string>

#include "support/json.hpp"
#include "support/line_reader.hpp"

namespace reparley {

/// JSON lines from standard input. A line that is no use is reported at once on standard error,
/// and the next is read; blank lines are skipped.
class ScriptReader {
 public:
  explicit ScriptReader(int descriptor);

  /// Empty at the end.
  std::optional<Json> next();

  /// What `next` will give.
  const std::optional<Json>& peek();

  /// Reports the line that `next` gave last.
  void reject(const Error& error);

  bool had_errors() const { return had_errors_; }

 private:
  LineReader lines_;
  std::string line_;
  std::optional<Json> peeked_;
  bool had_errors_ = false;
};

}  // namespace reparley
