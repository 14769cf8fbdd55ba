#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "chain_runtime/engine/engine.hpp"
#include "protocols/evaluator.hpp"

namespace reparley {

/// One event's way through a chain. It reads the states and changes neither, so that the engine
/// can drop all of it when it ends in a dead letter.
class Transit {
 public:
  /// Success, or the dead letter.
  using Passed = Result<std::monostate, DeadLetter>;

  /// What the event leaves behind, if it passes.
  struct Traces {
    Outcome outcome;
    Facts facts;                         ///< Its past, and all that it has meant.
    std::optional<Variables> variables;  ///< The conversation's, if it set any.
    bool init_reached_top = false;
  };

  Transit(const Engine& engine, const EngagementState& engagement,
          const ConversationState& conversation, Environment& environment, Origin origin);

  /// A send whose guard holds on `past`.
  Passed from_agent(const MessageRule& message, const Payload& payload, Facts past);
  Passed from_wire(const Envelope& envelope);

  /// `init`, for the migration that leads to `layer`.
  Passed from_init(VersionId layer);

  Traces& traces() { return traces_; }

 private:
  /// A message in a layer, in the gap above the interceptor at `gap`.
  struct Traveller {
    Heading heading;
    Payload payload;
    VersionId layer = 0;
    std::size_t gap = 0;
    Place made_at;
  };

  /// A reaction that has consumed a message, and has operations left to run.
  struct Frame {
    const InterceptorRule* rule = nullptr;
    VersionId layer = 0;
    std::size_t position = 0;
    Payload payload;
    std::size_t next_operation = 0;
  };

  Passed run(Traveller first);
  Passed travel(Traveller traveller);
  Result<bool, DeadLetter> meet_interceptors(Traveller& traveller);
  Passed step();
  Passed emit(const Frame& frame, const Emission& emission, const Heading& heading);
  Status assign(const Assignment& assignment, const Scope& scope);

  void leave_version(Traveller& traveller);
  void enter_version(Traveller& traveller);
  void mean(const MessageRule& message);
  bool stand_for(const MessageRule& message);
  void believe(const Facts& claimed);

  Passed put_on_wire(const Traveller& traveller);
  Passed send(const MessageRule& message, const Payload& payload);
  Passed deliver(const Traveller& traveller);

  Passed check_fields(const MessageRule& message, const Payload& payload) const;
  Status check_limits(std::size_t size, const Json& value) const;
  Scope scope_of(const Payload& payload) const;
  const Layer& layer_at(VersionId version) const;
  bool awaits_init(VersionId layer) const;
  VersionId top() const { return seat_.speaks.value_or(0); }

  const Program& program_;
  const Seat& seat_;
  const MessageLimits& limits_;
  const EngagementState& engagement_;
  const ConversationState& conversation_;
  Environment& environment_;
  Origin origin_;
  std::uint32_t hops_ = 0;
  std::optional<VersionId> starting_layer_;
  std::vector<const MessageRule*> stands_for_;
  std::vector<Frame> frames_;
  std::size_t reactions_left_ = 0;
  Traces traces_;
};

}  // namespace reparley
