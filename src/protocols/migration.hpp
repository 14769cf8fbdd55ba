#pragma once

#include <algorithm>
#include <variant>
#include <vector>

#include "protocols/chain.hpp"
#include "protocols/expression.hpp"
#include "protocols/name.hpp"
#include "protocols/protocol.hpp"

namespace reparley {

/// What a step is given: a message statement in braces, or an expression. The grammar knows no
/// refactoring, so a bare name arrives as a variable, and a quoted name as a string.
using Argument = std::variant<Expression, Message>;

struct Option {
  Name name;
  Argument value;

  bool operator==(const Option&) const = default;
};

/// `refactoring(arguments, option: value);`
struct Step {
  Name refactoring;
  std::vector<Argument> arguments;
  std::vector<Option> options;
  Place place;  ///< The whole step, without its `;`.

  bool operator==(const Step&) const = default;
};

/// `map from -> a & b`: how an old proposition or commitment reads in the new protocol.
struct Mapping {
  Name from;
  std::vector<Name> to;  ///< One or more.

  bool operator==(const Mapping&) const = default;
};

/// `map role from -> to`: what `map_role` leaves behind, and how hand-written chains say the same.
struct RoleMapping {
  Name from;
  Name to;

  bool operator==(const RoleMapping&) const = default;
};

/// The way from one version of a protocol to the next: steps, or else hand-written chains.
struct Migration {
  Name name;
  Name source;
  Name target;
  std::vector<Mapping> mappings;
  std::vector<RoleMapping> role_mappings;
  std::vector<Name> propositions;       ///< Declared here, for a target that the steps derive.
  std::vector<Commitment> commitments;  ///< Likewise.
  std::vector<Step> steps;
  std::vector<Chain> chains;

  const Name& role_in_target(const Name& old) const {
    const auto mapping = std::ranges::find(role_mappings, old, &RoleMapping::from);
    return mapping != role_mappings.end() ? mapping->to : old;
  }

  bool operator==(const Migration&) const = default;
};

/// The blocks of a file, after those of the files that it imports.
struct Specification {
  std::vector<Protocol> protocols;
  std::vector<Migration> migrations;

  bool operator==(const Specification&) const = default;
};

}  // namespace reparley
