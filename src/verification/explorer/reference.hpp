#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>

#include "verification/explorer/reduction.hpp"
#include "verification/explorer/system.hpp"

namespace reparley::explorer {

/// What an agent can see in the runs of its own version, on the same engine with no migration.
///
/// A view is the set of that system's states that fit what one agent has sent and read. Views are
/// made on demand, and in each the others have moved only if what the agent saw may depend on it.
class Reference {
 public:
  using View = std::uint32_t;

  /// How many of the runs are looked at. Fewer is far cheaper, and nearly always has the one that
  /// is sought. It may reject a view wrongly, but never accepts one wrongly.
  enum class Effort {
    narrow,    ///< As `broad`, but only the shortest ways to each thing that the agent sees.
    broad,     ///< The agent reads each delivery at once, and others keep to the bound.
    thorough,  ///< The agent's chain may know more than it has read, and others repeat once more.
  };

  static constexpr std::array efforts{Effort::narrow, Effort::broad, Effort::thorough};

  /// For the agent of `role` in `setting`, which must have one.
  Reference(const Setting& setting, RoleId role, Effort effort, Budget& budget);

  View first_view() const { return first_view_; }

  /// Empty if no run shows that to the agent next.
  std::optional<View> after(View view, const Crossing& seen);

  /// Whether some run shows all of it, in this order.
  bool shows(std::span<const Crossing> sequence);

 private:
  class Pursuit;

  std::uint32_t number(const System::State& state);

  Effort effort_;
  Budget& budget_;
  std::unique_ptr<const Program> widened_;  ///< If the agent takes more than its version sends.
  System system_;
  Reduction reduction_;
  WordTable states_;
  WordTable views_;
  View first_view_ = 0;
  std::unordered_map<std::uint64_t, std::optional<View>> known_;
};

}  // namespace reparley::explorer
