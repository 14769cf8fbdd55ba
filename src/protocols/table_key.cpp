#include "protocols/table_key.hpp"

#include <fmt/core.h>

#include "protocols/decimal.hpp"

namespace reparley {

Result<std::string> table_key(const Value& key) {
  if (const auto text = key.value_or(Json()).as_string()) {
    return std::string(Json::string(*text).text());
  }
  if (!key || key->kind() != Json::Kind::number) {
    return Error{"bad-field",
                 fmt::format("a table's key is {}, not a string or a number", describe(key))};
  }
  const auto in_full = decimal::add(*key, Json::integer(0));
  if (!in_full) return in_full.error();
  std::string digits(in_full->text());
  if (digits.find('.') == std::string::npos) return digits;
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.ends_with('.')) digits.pop_back();
  return digits;
}

}  // namespace reparley
