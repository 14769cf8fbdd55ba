#pragma once

#include <string>

#include "protocols/value.hpp"
#include "support/result.hpp"

namespace reparley {

/// The one spelling under which a table stores a key, itself JSON: `7.0` and `7` name one row, and
/// `"7"` another. Fails with `bad-field` for anything but a string or a number.
Result<std::string> table_key(const Value& key);

}  // namespace reparley
