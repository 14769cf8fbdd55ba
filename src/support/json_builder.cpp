#include "support/json_builder.hpp"

#include <utility>

#include "support/json_string.hpp"

namespace reparley {

ObjectBuilder& ObjectBuilder::add(std::string_view key, const Json& value) {
  begin_member(key) += value.text();
  return *this;
}

ObjectBuilder& ObjectBuilder::add(std::string_view key, std::string_view value) {
  append_json_string(begin_member(key), value);
  return *this;
}

std::string ObjectBuilder::text() { return std::move(text_ += '}'); }

std::string& ObjectBuilder::begin_member(std::string_view key) {
  if (text_.size() > 1) text_ += ',';
  append_json_string(text_, key);
  return text_ += ':';
}

}  // namespace reparley
