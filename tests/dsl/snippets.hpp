#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "dsl/loader.hpp"
#include "testing/specification.hpp"

/// Each puts a piece of the language into a whole file, where it starts on line 2.
namespace reparley::testing {

inline std::string in_protocol(std::string_view text) {
  return fmt::format("protocol P {{\n{}\n}}\n", text);
}

inline std::string in_messages(std::string_view text) {
  return fmt::format("protocol P {{ message\n{}\n}}\n", text);
}

inline std::string in_migration(std::string_view text) {
  return fmt::format("migration M from P to Q {{\n{}\n}}\n", text);
}

inline std::string in_chain(std::string_view text) {
  return fmt::format("migration M from P to Q {{ chain A {{\n{}\n}} }}\n", text);
}

inline std::string in_step(std::string_view text) {
  return fmt::format("migration M from P to Q {{ step(\n{}); }}\n", text);
}

inline std::string text_at(const Place& place) {
  return place.file->text.substr(place.offset, place.size);
}

/// What parsing `text` reports.
inline Diagnostics diagnostics_of(std::string text, const SpecificationLimits& limits = {}) {
  Diagnostics diagnostics;
  parse_specification({"test.rp", std::move(text)}, diagnostics, limits);
  return diagnostics;
}

}  // namespace reparley::testing
