#include "protocols/decimal.hpp"

#include <fmt/core.h>
#include <gmpxx.h>

#include <algorithm>
#include <string>

namespace reparley::decimal {
namespace {

/// A number's spelling taken apart: it is `digits` times ten to the `exponent`.
struct Spelling {
  bool negative = false;
  std::string digits;  ///< With no leading zero, so empty for zero.
  mpz_class exponent;
};

Spelling take_apart(const Json& number) {
  std::string_view text = number.text();
  Spelling parts{.negative = text.starts_with('-')};
  if (parts.negative) text.remove_prefix(1);
  if (const auto e = text.find_first_of("eE"); e != std::string_view::npos) {
    parts.exponent.set_str(std::string(text.substr(text[e + 1] == '+' ? e + 2 : e + 1)), 10);
    text = text.substr(0, e);
  }
  parts.digits = text;
  if (const auto point = text.find('.'); point != std::string_view::npos) {
    parts.digits.erase(point, 1);
    parts.exponent -= text.size() - point - 1;
  }
  parts.digits.erase(0, parts.digits.find_first_not_of('0'));
  return parts;
}

mpz_class power_of_ten(std::int64_t exponent) {
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), 10, exponent);
  return power;
}

struct Number {
  mpq_class value;
  std::int64_t places = 0;
};

Error too_long(std::string_view what) {
  return {"bad-field", fmt::format("{} has more than {} digits", what, most_digits)};
}

Result<Number> read(const Json& number) {
  const Spelling parts = take_apart(number);
  const mpz_class size = std::ssize(parts.digits);
  if (size + parts.exponent > most_digits || size > most_digits || -parts.exponent > most_digits) {
    return too_long(abbreviated(number.text()));
  }
  const std::int64_t exponent = parts.exponent.get_si();
  const std::int64_t places = std::max<std::int64_t>(-exponent, 0);
  const mpz_class digits((parts.negative ? "-0" : "0") + parts.digits, 10);
  mpq_class value(digits * power_of_ten(exponent + places), power_of_ten(places));
  value.canonicalize();
  return Number{value, places};
}

/// `value` must be a whole number of units in the last place.
Result<Json> write(const mpq_class& value, std::int64_t places) {
  if (places > most_digits) return too_long("the result");
  const mpz_class units = abs(value.get_num()) * power_of_ten(places) / value.get_den();
  std::string text = fmt::format("{:0>{}}", units.get_str(), places + 1);
  if (std::ssize(text) > most_digits) return too_long("the result");
  if (places > 0) text.insert(text.size() - places, 1, '.');
  return Json::trusted(value < 0 ? "-" + text : text);
}

template <class Compute>
Result<Json> computed(const Json& a, const Json& b, Compute compute) {
  const auto left = read(a);
  if (!left) return left.error();
  const auto right = read(b);
  if (!right) return right.error();
  return compute(*left, *right);
}

Error division_by_zero() { return {"bad-field", "division by zero"}; }

/// The decimal places that `value` needs, if they end.
std::optional<std::int64_t> places_of(const mpq_class& value) {
  mpz_class rest = value.get_den();
  const auto remove = [&](const mpz_class& factor) {
    return mpz_remove(rest.get_mpz_t(), rest.get_mpz_t(), factor.get_mpz_t());
  };
  const auto places = static_cast<std::int64_t>(std::max(remove(2), remove(5)));
  return rest == 1 ? std::optional(places) : std::nullopt;
}

mpz_class nearest_integer(const mpq_class& value) {
  mpz_class below;
  mpz_fdiv_q(below.get_mpz_t(), value.get_num_mpz_t(), value.get_den_mpz_t());
  const int excess = cmp(mpq_class(value - below), mpq_class(1, 2));
  const bool up = excess > 0 || (excess == 0 && mpz_tstbit(below.get_mpz_t(), 0) == 1);
  return up ? mpz_class(below + 1) : below;
}

std::strong_ordering compare_magnitudes(Spelling a, Spelling b) {
  const int order = cmp(mpz_class(a.exponent + a.digits.size()), b.exponent + b.digits.size());
  if (order != 0) return order <=> 0;
  const std::size_t size = std::max(a.digits.size(), b.digits.size());
  a.digits.resize(size, '0');
  b.digits.resize(size, '0');
  return a.digits <=> b.digits;
}

int sign_of(const Spelling& parts) {
  if (parts.digits.empty()) return 0;
  return parts.negative ? -1 : 1;
}

}  // namespace

Result<Json> add(const Json& a, const Json& b) {
  return computed(a, b, [](const Number& x, const Number& y) {
    return write(x.value + y.value, std::max(x.places, y.places));
  });
}

Result<Json> subtract(const Json& a, const Json& b) {
  return computed(a, b, [](const Number& x, const Number& y) {
    return write(x.value - y.value, std::max(x.places, y.places));
  });
}

Result<Json> multiply(const Json& a, const Json& b) {
  return computed(a, b, [](const Number& x, const Number& y) {
    return write(x.value * y.value, x.places + y.places);
  });
}

Result<Json> divide(const Json& a, const Json& b) {
  return computed(a, b, [&](const Number& x, const Number& y) -> Result<Json> {
    if (y.value == 0) return division_by_zero();
    const mpq_class quotient = x.value / y.value;
    if (const auto places = places_of(quotient)) {
      return write(quotient, std::max(*places, x.places - y.places));
    }
    return Error{"bad-field", "`/` has no exact result here; divide(a, b, places) rounds"};
  });
}

Result<Json> divide(const Json& a, const Json& b, std::int64_t places) {
  return computed(a, b, [&](const Number& x, const Number& y) -> Result<Json> {
    if (y.value == 0) return division_by_zero();
    if (places > most_digits) return too_long("the result");
    const mpq_class scale(power_of_ten(places));
    return write(nearest_integer(x.value / y.value * scale) / scale, places);
  });
}

std::strong_ordering compare(const Json& a, const Json& b) {
  const Spelling left = take_apart(a);
  const Spelling right = take_apart(b);
  const int sign = sign_of(left);
  if (sign != sign_of(right) || sign == 0) return sign <=> sign_of(right);
  return sign > 0 ? compare_magnitudes(left, right) : compare_magnitudes(right, left);
}

}  // namespace reparley::decimal
