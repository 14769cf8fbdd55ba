#include "protocols/procedures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "protocols/decimal.hpp"
#include "protocols/evaluator.hpp"
#include "protocols/unknown.hpp"
#include "support/random.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

using Arguments = std::span<const Value>;

Error wrong_argument(std::string_view procedure, std::string_view needed, const Value& given) {
  return {"bad-field",
          fmt::format("{} needs {}, but its argument is {}", procedure, needed, describe(given))};
}

std::string as_line(const Value& value) {
  return value ? value->as_string().value_or(std::string(value->text())) : "absent";
}

/// Makes a procedure of a function whose result depends on its arguments alone.
template <Result<Json> (*Function)(Arguments)>
Result<Value> pure(Arguments arguments, Environment& /*environment*/) {
  return any_unknown(arguments) ? unknown::value() : as_value(Function(arguments));
}

Result<Json> length(Arguments arguments) {
  const Value& value = arguments[0];
  switch (value.value_or(Json()).kind()) {
    case Json::Kind::string:
      return Json::integer(static_cast<std::int64_t>(count_characters(*value->as_string())));
    case Json::Kind::list: return Json::integer(std::ssize(value->elements()));
    case Json::Kind::object: return Json::integer(std::ssize(value->members()));
    default: return wrong_argument("length", "a string, a list or an object", value);
  }
}

template <std::string (*Convert)(std::string_view)>
Result<Json> change_case(Arguments arguments) {
  const auto text = arguments[0].value_or(Json()).as_string();
  if (!text) return wrong_argument("a change of letter case", "a string", arguments[0]);
  return Json::string(Convert(*text));
}

Result<Json> divide(Arguments arguments) {
  for (const Value& number : arguments) {
    if (!number || number->kind() != Json::Kind::number) {
      return wrong_argument("rounding", "a number", number);
    }
  }
  const auto places = arguments[2]->as_integer().value_or(-1);
  if (places < 0) return Error{"bad-field", "decimal places must be a whole number, 0 or more"};
  return decimal::divide(*arguments[0], *arguments[1], places);
}

Result<Json> round(Arguments arguments) {
  return divide(std::array<Value, 3>{arguments[0], Json::integer(1), arguments[1]});
}

Result<Value> uuid(Arguments /*arguments*/, Environment& environment) {
  if (environment.is_symbolic()) return unknown::value();
  const std::uint64_t high = environment.random_bits();
  return Json::string(uuid_of(high, environment.random_bits()));
}

Result<Value> now(Arguments /*arguments*/, Environment& environment) {
  return environment.is_symbolic() ? unknown::value() : Json::string(to_text(environment.now()));
}

Result<Value> log(Arguments arguments, Environment& environment) {
  environment.log(as_line(arguments[0]));
  return arguments[0];
}

Result<Value> require(Arguments arguments, Environment& environment) {
  const auto met = truth_of(arguments[0], environment);
  if (!met) return met.error();
  if (!*met) return Error{"error-reached", as_line(arguments[1])};
  return Json::boolean(true);
}

constexpr auto table = std::to_array<Procedure>({
    {"divide", "a, b, places", 3, pure<divide>},
    {"has", "path", 1, nullptr},
    {"length", "value", 1, pure<length>},
    {"log", "value", 1, log},
    {"lower", "text", 1, pure<change_case<lower_case>>},
    {"now", "", 0, now},
    {"require", "condition, text", 2, require},
    {"round", "number, places", 2, pure<round>},
    {"upper", "text", 1, pure<change_case<upper_case>>},
    {"uuid", "", 0, uuid},
});

}  // namespace

std::span<const Procedure> procedures() { return table; }

const Procedure* find_procedure(std::string_view name) {
  const auto* found = std::ranges::find(table, name, &Procedure::name);
  if (found == table.end()) found = std::ranges::find(table, lower_case(name), &Procedure::name);
  return found == table.end() ? nullptr : found;
}

}  // namespace reparley
