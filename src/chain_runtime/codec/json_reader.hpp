#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/json.hpp"
#include "support/result.hpp"

namespace reparley {

/// Reads JSON of an expected shape. What is missing or of another kind reads as empty, and the
/// first such problem is kept, so that a decoder can be written as if nothing could go wrong.
class JsonReader {
 public:
  /// The largest number that every reader of JSON takes exactly.
  static constexpr std::uint64_t largest_number = (std::uint64_t{1} << 53) - 1;

  /// What `decode` makes of `json`, or the first problem: `bad-frame`, unless it gave `fail` one.
  template <class Decode>
  static auto read(const Json& json, Decode decode)
      -> Result<decltype(decode(std::declval<JsonReader>()))> {
    std::optional<Error> problem;
    auto value = decode(JsonReader(json, "frame", problem));
    if (problem) return *problem;
    return value;
  }

  JsonReader operator[](std::string_view key) const;

  /// For a member that may be absent or `null`.
  std::optional<JsonReader> find(std::string_view key) const;

  const Json& json() const { return json_; }
  const Json& object() const;
  std::string text() const;
  bool flag() const;
  std::uint64_t number(std::uint64_t most = largest_number) const;
  std::uint32_t count() const;
  std::vector<JsonReader> elements() const;
  std::vector<std::pair<std::string, JsonReader>> members() const;

  void fail(Error error) const;

 private:
  JsonReader(Json json, std::string_view label, std::optional<Error>& problem)
      : json_(std::move(json)), label_(label), problem_(&problem) {}

  void expected(std::string_view what) const;

  Json json_;
  std::string label_;
  std::optional<Error>* problem_;
};

}  // namespace reparley
