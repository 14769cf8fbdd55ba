#include "chain_runtime/codec/json_reader.hpp"

#include <fmt/core.h>

#include <limits>

namespace reparley {

JsonReader JsonReader::operator[](std::string_view key) const {
  const auto member = object().find(key);
  if (!member) fail({"bad-frame", fmt::format("`{}` is missing", key)});
  return {member.value_or(Json()), key, *problem_};
}

std::optional<JsonReader> JsonReader::find(std::string_view key) const {
  const auto member = object().find(key);
  if (!member || member->kind() == Json::Kind::null) return std::nullopt;
  return JsonReader(*member, key, *problem_);
}

const Json& JsonReader::object() const {
  if (json_.kind() != Json::Kind::object) expected("an object");
  return json_;
}

std::string JsonReader::text() const {
  if (json_.kind() != Json::Kind::string) expected("a string");
  return json_.as_string().value_or("");
}

bool JsonReader::flag() const {
  if (json_.kind() != Json::Kind::boolean) expected("true or false");
  return json_.as_boolean().value_or(false);
}

std::uint64_t JsonReader::number(std::uint64_t most) const {
  const auto value = json_.as_integer();
  if (value && *value >= 0 && std::cmp_less_equal(*value, most)) return *value;
  expected(fmt::format("a whole number from 0 to {}", most));
  return 0;
}

std::uint32_t JsonReader::count() const {
  // Half the range, so that the engine can count on from it.
  return static_cast<std::uint32_t>(number(std::numeric_limits<std::int32_t>::max()));
}

std::vector<JsonReader> JsonReader::elements() const {
  if (json_.kind() != Json::Kind::list) expected("a list");
  std::vector<JsonReader> result;
  for (Json& element : json_.elements()) result.push_back({std::move(element), label_, *problem_});
  return result;
}

std::vector<std::pair<std::string, JsonReader>> JsonReader::members() const {
  std::vector<std::pair<std::string, JsonReader>> result;
  for (const auto& [key, value] : object().members()) {
    result.emplace_back(key, JsonReader(value, key, *problem_));
  }
  return result;
}

void JsonReader::fail(Error error) const {
  if (!*problem_) *problem_ = std::move(error);
}

void JsonReader::expected(std::string_view what) const {
  fail({"bad-frame", fmt::format("`{}` must be {}", label_, what)});
}

}  // namespace reparley
