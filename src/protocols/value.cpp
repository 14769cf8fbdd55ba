#include "protocols/value.hpp"

#include <algorithm>

#include "protocols/decimal.hpp"
#include "protocols/unknown.hpp"

namespace reparley {
namespace {

std::vector<JsonMember> sorted_members(const Json& object) {
  std::vector<JsonMember> members = object.members();
  std::ranges::sort(members, {}, &JsonMember::key);
  return members;
}

bool same_member(const JsonMember& a, const JsonMember& b) {
  return a.key == b.key && same_value(a.value, b.value);
}

}  // namespace

Value member_of(const Json& value, std::string_view key) {
  if (!unknown::kind_of(value)) return unknown::value_or_absent();
  const Value member = value.find(key);
  if (!member && unknown::is_open(value)) return unknown::value_or_absent();
  return member == unknown::removed() ? std::nullopt : member;
}

bool any_unknown(std::span<const Value> values) {
  return std::ranges::any_of(values,
                             [](auto& value) { return value && unknown::occurs_in(*value); });
}

bool same_value(const Json& a, const Json& b) {
  if (a == b) return true;
  if (a.kind() != b.kind()) return false;
  switch (a.kind()) {
    case Json::Kind::number: return std::is_eq(decimal::compare(a, b));
    case Json::Kind::string: return a.as_string() == b.as_string();
    case Json::Kind::list: return std::ranges::equal(a.elements(), b.elements(), same_value);
    case Json::Kind::object:
      return std::ranges::equal(sorted_members(a), sorted_members(b), same_member);
    default: return false;
  }
}

std::string_view describe(const Value& value) {
  if (!value) return "absent";
  const auto kind = unknown::kind_of(*value);
  return kind ? describe(*kind) : "some value";
}

}  // namespace reparley
