#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "protocols/expression.hpp"
#include "protocols/name.hpp"
#include "support/duration.hpp"

namespace reparley {

enum class Direction {
  snd,  ///< Down the chain, towards the wire.
  rcv,  ///< Up the chain, towards the agent.
};

/// `snd payMsg to Payee`, `rcv payMsg from Payer` or `rcv init`.
struct Passage {
  Direction direction = Direction::snd;
  Name message;              ///< Empty for `init`; no user's name is.
  std::optional<Name> peer;  ///< The role after `to` or `from`.

  bool is_init() const { return message.text.empty(); }

  bool operator==(const Passage&) const = default;
};

/// One line of a `with` block: `target = value;`, or `del target;`.
struct Edit {
  Path target;  ///< In the body or a header.
  std::optional<Expression> value;

  bool operator==(const Edit&) const = default;
};

/// `for variable in list`
struct Iteration {
  Name variable;
  Expression list;

  bool operator==(const Iteration&) const = default;
};

/// `snd` or `rcv`, with the edits of its `with` block.
struct Emission {
  Passage passage;
  std::vector<Edit> edits;
  std::optional<Iteration> each;  ///< Written before `with`: one message for each element.

  bool operator==(const Emission&) const = default;
};

/// `set variable = value`.
struct Assignment {
  Name variable;
  Expression value;

  bool operator==(const Assignment&) const = default;
};

/// `call procedure(arguments)`.
struct Invocation {
  Expression call;  ///< Always a `Call`.

  bool operator==(const Invocation&) const = default;
};

/// `error "text"`.
struct Failure {
  std::string text;

  bool operator==(const Failure&) const = default;
};

/// `keep slot within 30d`: the message waits at the end of the conversation's queue of that name.
struct Keep {
  Name slot;
  std::optional<Duration> within;  ///< Then it becomes a dead letter.

  bool operator==(const Keep&) const = default;
};

/// `take slot as variable`: the oldest message kept there becomes a cause of this event, and the
/// rest of the reaction has its body in the variable.
struct Take {
  Name slot;
  Name variable;

  bool operator==(const Take&) const = default;
};

/// `start timer after 30s`, or with no duration, `stop timer`.
struct Timing {
  Name timer;
  std::optional<Duration> after;

  bool operator==(const Timing&) const = default;
};

/// `put table[key] = value`. An absent value removes the row.
struct Put {
  Name table;
  Expression key;
  Expression value;

  bool operator==(const Put&) const = default;
};

/// `absorb`: the message ends here by design, so `verify` does not miss it.
struct Absorb {
  bool operator==(const Absorb&) const = default;
};

using Operation =
    std::variant<Emission, Assignment, Invocation, Failure, Keep, Take, Timing, Put, Absorb>;

/// `on trigger if condition do operations`, `kill trigger`, or `on timeout name … do …`, which has
/// the timer's name where a trigger has its message's, and the payload that started the timer.
struct Interceptor {
  enum class Kind { reaction, kill, timeout };

  Kind kind = Kind::reaction;
  Passage trigger;
  std::optional<Expression> condition;  ///< Of a reaction.
  std::vector<Operation> operations;    ///< Of a reaction.

  /// Written `agent on …`: the agent has taken this reaction over, and the chain leaves it out.
  bool by_agent = false;

  /// Where it was written, or the step that made it.
  Place place;

  /// Which step of its migration made it, from 0. Like `place`, no part of its value.
  std::optional<std::size_t> step;

  bool operator==(const Interceptor& other) const {
    return kind == other.kind && trigger == other.trigger && condition == other.condition &&
           operations == other.operations && by_agent == other.by_agent;
  }
};

/// What one migration adds to a role's chain.
struct Chain {
  Name role;
  std::vector<Interceptor> interceptors;  ///< From the agent's end to the protocol's.

  bool operator==(const Chain&) const = default;
};

}  // namespace reparley
