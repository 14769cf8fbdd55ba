#pragma once

#include <optional>

#include "support/json.hpp"

/// The verifier's stand-ins for data that an agent may fill as it likes. They are strings with a
/// byte that UTF-8 never uses, so they travel wherever JSON does, and no real input can hold one.
namespace reparley::unknown {

/// Some value.
const Json& value();

/// Some string, or some number.
const Json& of_kind(Json::Kind kind);

/// Some value, or none.
const Json& value_or_absent();

/// An object that may have any members, besides those that are then added to it.
const Json& open_object();

/// Stands in an open object for a member that it is known to lack.
const Json& removed();

bool is_unknown(const Json& json);
bool may_be_absent(const Json& json);
std::optional<Json::Kind> kind_of(const Json& json);  ///< Empty if that is unknown too.
bool is_open(const Json& json);

/// Whether anything in `json` is unknown.
bool occurs_in(const Json& json);

/// Valid JSON that people can read, with "?" for each unknown value.
Json shown(const Json& json);

}  // namespace reparley::unknown
