#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "protocols/expression.hpp"
#include "protocols/name.hpp"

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

/// `snd` or `rcv`, with the edits of its `with` block.
struct Emission {
  Passage passage;
  std::vector<Edit> edits;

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

using Operation = std::variant<Emission, Assignment, Invocation, Failure>;

/// `on trigger if condition do operations`, or `kill trigger`.
struct Interceptor {
  enum class Kind { reaction, kill };

  Kind kind = Kind::reaction;
  Passage trigger;
  std::optional<Expression> condition;  ///< Of a reaction.
  std::vector<Operation> operations;    ///< Of a reaction.

  /// Where it was written, or the step that made it.
  Place place;

  /// Which step of its migration made it, from 0. Like `place`, no part of its value.
  std::optional<std::size_t> step;

  bool operator==(const Interceptor& other) const {
    return kind == other.kind && trigger == other.trigger && condition == other.condition &&
           operations == other.operations;
  }
};

/// What one migration adds to a role's chain.
struct Chain {
  Name role;
  std::vector<Interceptor> interceptors;  ///< From the agent's end to the protocol's.

  bool operator==(const Chain&) const = default;
};

}  // namespace reparley
