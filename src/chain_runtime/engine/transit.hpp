#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "chain_runtime/engine/agent_terms.hpp"
#include "chain_runtime/engine/engine.hpp"
#include "chain_runtime/engine/memory.hpp"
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
    Memory memory;
    Outcome outcome;
    Facts facts;  ///< Its past, and all that it has meant.
    bool init_reached_top = false;
  };

  Transit(const Engine& engine, const EngagementState& engagement,
          const ConversationState& conversation, Environment& environment, Origin origin);

  /// A send whose guard holds on `past`.
  Passed from_agent(const MessageRule& message, const Payload& payload, Facts past);
  Passed from_agent(const TakenOver& message, const Payload& payload, Facts past);
  Passed from_wire(const Envelope& envelope);
  Passed from_timer(const std::string& timer);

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

  /// A variable that `take` has given a value, before those that it hides.
  struct Binding {
    Binding(std::string_view name, Json body, std::shared_ptr<const Binding> earlier)
        : value(std::move(body)),
          outer(std::move(earlier)),
          local{name, value, outer ? &outer->local : nullptr} {}

    Json value;
    std::shared_ptr<const Binding> outer;
    Local local;
  };

  /// A reaction that has consumed a message, and has operations left to run.
  struct Frame {
    const InterceptorRule* rule = nullptr;
    VersionId layer = 0;
    std::size_t position = 0;
    Payload payload;
    std::size_t next_operation = 0;
    std::shared_ptr<const Binding> taken;
    std::optional<std::vector<Json>> elements_left;  ///< Of a `for` under way, the last first.
  };

  Passed run(Traveller first);
  Passed travel(Traveller traveller);
  Result<bool, DeadLetter> meet_interceptors(Traveller& traveller);
  Result<bool, DeadLetter> react(Traveller& traveller, std::size_t position);
  Passed finish();

  Passed step();
  Passed emit_next(Frame& frame, const Emission& emission);
  Passed emit(const Frame& frame, const Emission& emission, const Heading& heading,
              const Scope& scope);
  Status perform(const Assignment& assignment, Frame& frame);
  Status perform(const Invocation& invocation, Frame& frame);
  static Status perform(const Failure& failure, Frame& frame);
  Status perform(const Keep& keep, Frame& frame);
  Status perform(const Take& take, Frame& frame);
  Status perform(const Timing& timing, Frame& frame);
  Status perform(const Put& put, Frame& frame);
  Status perform(const Absorb& absorb, Frame& frame);
  Result<Value> stored_value(const Expression& expression, const Frame& frame);
  Held held(const Name& name, const Frame& frame) const;
  void add_cause(const Held& cause);

  void leave_version(Traveller& traveller);
  void enter_version(Traveller& traveller);
  void mean(const MessageRule& message, const Payload& payload);
  bool stand_for(const MessageRule& message);
  void believe(const Facts& claimed);

  Passed put_on_wire(const Traveller& traveller);
  Passed send(const MessageRule& message, const Payload& payload);
  Passed deliver(const Traveller& traveller);
  Passed hand_over(const Traveller& traveller, const InterceptorRule& reaction);

  Passed check_fields(const MessageRule& message, const Payload& payload,
                      const Place& blamed) const;
  Scope scope_of(const Frame& frame);
  Scope scope_of(const Payload& payload);
  const Layer& layer_at(VersionId version) const;
  bool awaits_init(VersionId layer) const;
  VersionId top() const { return seat_.speaks.value_or(0); }

  const Program& program_;
  const Seat& seat_;
  const MessageLimits& limits_;
  const EngagementState& engagement_;
  const ConversationState& conversation_;
  Origin origin_;
  std::uint32_t hops_ = 0;
  const MessageRule* arrived_ = nullptr;
  std::optional<VersionId> starting_layer_;
  std::vector<const MessageRule*> stands_for_;
  std::vector<Frame> frames_;
  std::size_t interceptors_ = 0;
  std::size_t reactions_left_ = 0;
  Traces traces_;
};

}  // namespace reparley
