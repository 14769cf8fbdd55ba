#include "protocols/unknown.hpp"

namespace reparley::unknown {

const Json& value() {
  static const Json mark = Json::trusted("\"\xFF\"");
  return mark;
}

const Json& value_or_absent() {
  static const Json mark = Json::trusted("\"\xFF?\"");
  return mark;
}

const Json& open_object() {
  static const Json mark = Json::trusted("{\"\xFF\":0}");
  return mark;
}

const Json& removed() {
  static const Json mark = Json::trusted("\"\xFF-\"");
  return mark;
}

bool is_unknown(const Json& json) { return json.text().starts_with("\"\xFF"); }

bool may_be_absent(const Json& json) { return json == value_or_absent(); }

bool is_open(const Json& json) { return json.text().starts_with("{\"\xFF"); }

bool occurs_in(const Json& json) { return json.text().find('\xFF') != std::string_view::npos; }

}  // namespace reparley::unknown
