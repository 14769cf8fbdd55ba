#include "support/json_builder.hpp"

#include <utility>

namespace reparley {

ObjectBuilder::ObjectBuilder(std::size_t room) { text_.reserve(room); }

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

ListBuilder& ListBuilder::add(std::string_view value) {
  append_json_string(begin_element(), value);
  return *this;
}

ListBuilder& ListBuilder::add_trusted(std::string_view json) {
  begin_element() += json;
  return *this;
}

Json ListBuilder::take() {
  constexpr std::size_t most_kept = std::size_t{512} * 1024;
  Json list = Json::trusted(text_ += ']');
  text_.resize(1);
  if (text_.capacity() > most_kept) text_.shrink_to_fit();
  return list;
}

}  // namespace reparley
