#pragma once

#include <concepts>
#include <string>
#include <utility>
#include <variant>

namespace reparley {

/// A failure that a user, a peer or a file can cause.
struct Error {
  std::string code;     ///< For programs: a token that never changes, such as "bad-field".
  std::string message;  ///< For people: no capital at the start, no full stop at the end.

  bool operator==(const Error&) const = default;
};

/// A value, or the reason why there is none.
template <class T, class E = Error>
class [[nodiscard]] Result {
 public:
  Result() = default;
  Result(E error) : outcome_(std::in_place_index<1>, std::move(error)) {}

  template <class U = T>
    requires std::convertible_to<U, T>
  Result(U&& value) : outcome_(std::in_place_index<0>, std::forward<U>(value)) {}

  explicit operator bool() const { return outcome_.index() == 0; }

  T& operator*() & { return std::get<0>(outcome_); }
  const T& operator*() const& { return std::get<0>(outcome_); }
  T&& operator*() && { return std::get<0>(std::move(outcome_)); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }

  const E& error() const { return std::get<1>(outcome_); }

 private:
  std::variant<T, E> outcome_;
};

/// Success, written `{}`, or an error.
using Status = Result<std::monostate>;

}  // namespace reparley
