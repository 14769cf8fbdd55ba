#pragma once

#include <string_view>

#include "protocols/type.hpp"

/// The mark `secret` on a type.
namespace reparley {

inline constexpr std::string_view in_place_of_secret = "(secret)";

/// Whether the value as a whole is secret. A choice is if any of its alternatives is.
bool is_secret(const Type& type);

/// Whether it, or anything inside it, is secret.
bool holds_secret(const Type& type);

/// With no mark at any depth.
Type unmarked(Type type);

/// `type`, for a value that is made from one of `source`. If that holds a secret and `type` does
/// not say where it goes, all of it is secret.
Type derived_from(const Type& source, Type type);

}  // namespace reparley
