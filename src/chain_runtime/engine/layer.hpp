#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "chain_runtime/engine/rules.hpp"
#include "protocols/chain.hpp"

namespace reparley {

/// Numbers the names of messages.
class SymbolTable {
 public:
  /// `init`, whose name is the empty one.
  static constexpr Symbol init = 0;

  SymbolTable() { intern(""); }

  Symbol intern(const std::string& name);
  std::optional<Symbol> find(const std::string& name) const;
  const std::string& name_of(Symbol symbol) const { return names_[symbol]; }

 private:
  std::vector<std::string> names_;
  std::unordered_map<std::string, Symbol> symbols_;
};

/// A `Passage` by numbers.
struct Heading {
  Direction direction = Direction::snd;
  Symbol type = 0;
  std::optional<RoleId> peer;
};

struct InterceptorRule {
  const Interceptor* declared = nullptr;
  Heading trigger;

  /// For each of its operations, where it is headed if it is an emission.
  std::vector<Heading> headings;
};

/// What one migration adds to one role's chain, indexed so that a message pays nothing for the
/// interceptors that it does not match.
class Layer {
 public:
  Layer() = default;
  explicit Layer(std::vector<InterceptorRule> interceptors);

  std::size_t size() const { return interceptors_.size(); }
  const InterceptorRule& at(std::size_t position) const { return interceptors_[position]; }

  /// The position of the next interceptor that a message meets. It starts in the gap above
  /// position `gap`, which is `size()` at the bottom.
  std::optional<std::size_t> next_match(const Heading& heading, std::size_t gap) const;

 private:
  std::vector<InterceptorRule> interceptors_;
  std::unordered_map<std::size_t, std::vector<std::size_t>> positions_;
};

}  // namespace reparley
