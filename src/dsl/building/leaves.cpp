#include <fmt/core.h>

#include <charconv>
#include <string_view>

#include "dsl/building/builders.hpp"
#include "dsl/syntax/token.hpp"
#include "support/json_string.hpp"
#include "support/unicode.hpp"

namespace reparley::dsl {

Name name_from(const Node& node) {
  const std::string_view text = node.text();
  return {text.starts_with('"') ? composed(decode_json_string(text)) : composed(text),
          node.place()};
}

// A quoted key must match a body's bytes, however another program spells its accents.
Name key_from(const Node& node) {
  const std::string_view text = node.text();
  return {text.starts_with('"') ? decode_json_string(text) : composed(text), node.place()};
}

Json literal_from(const Node& node) {
  const std::string_view text = node.text();
  if (is_keyword(text, "null")) return {};
  if (is_keyword(text, "true")) return Json::boolean(true);
  if (is_keyword(text, "false")) return Json::boolean(false);
  return Json::trusted(std::string(text));
}

std::optional<std::int64_t> index_from(const Node& node) {
  const std::string_view text = node.text();
  std::int64_t index = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), index);
  if (error != std::errc{} || end != text.end()) return std::nullopt;
  return index;
}

Result<Duration> duration_from(const Node& node) {
  const std::string_view text = node.text();
  const Token amount = token_at(text, 0);
  if (amount.size == text.size()) return parse_duration(text);
  const Token unit = token_at(text, amount.end());
  return parse_duration(fmt::format("{} {}", amount.text_in(text), unit.text_in(text)));
}

}  // namespace reparley::dsl
