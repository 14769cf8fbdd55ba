#include "protocols/unknown.hpp"

#include <algorithm>

#include "support/json_builder.hpp"

namespace reparley::unknown {

const Json& value() {
  static const Json mark = Json::trusted("\"\xFF\"");
  return mark;
}

const Json& of_kind(Json::Kind kind) {
  static const Json string = Json::trusted("\"\xFFs\"");
  static const Json number = Json::trusted("\"\xFFn\"");
  return kind == Json::Kind::string ? string : number;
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

std::optional<Json::Kind> kind_of(const Json& json) {
  if (!is_unknown(json)) return json.kind();
  for (const Json::Kind kind : {Json::Kind::string, Json::Kind::number}) {
    if (json == of_kind(kind)) return kind;
  }
  return std::nullopt;
}

bool is_open(const Json& json) { return json.text().starts_with("{\"\xFF"); }

bool occurs_in(const Json& json) { return json.text().find('\xFF') != std::string_view::npos; }

Json shown(const Json& json) {
  if (!occurs_in(json)) return json;
  if (is_unknown(json)) return Json::string("?");
  if (json.kind() == Json::Kind::list) {
    std::vector<Json> elements = json.elements();
    std::ranges::transform(elements, elements.begin(), shown);
    return Json::list(elements);
  }
  ObjectBuilder object;
  for (const auto& [key, member] : json.members()) {
    if (key != "\xFF" && member != removed()) object.add(key, shown(member));
  }
  return object.build();
}

}  // namespace reparley::unknown
