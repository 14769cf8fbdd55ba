#pragma once

#include <functional>
#include <string>

#include "support/result.hpp"

namespace reparley {

class Database;

/// A party's state file, as anyone but its `Store` sees it.
struct StateFile {
  using Work = std::function<void(Database&)>;

  std::string party;
  std::string path;

  /// Runs `work` in one transaction of a read-only connection, so the party may be running and is
  /// never held up. A file that is still empty needs no work. Another party's is `state-mismatch`.
  Status read(const Work& work) const;

  /// The same with leave to write, for whoever holds the party's lock.
  Status amend(const Work& work) const;
};

}  // namespace reparley
