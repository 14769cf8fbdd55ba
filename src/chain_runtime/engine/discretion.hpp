#pragma once

#include "protocols/environment.hpp"

namespace reparley {

/// Stands between one event and the world, and knows whether the event may have met a secret.
/// Nothing follows a secret through variables, tables and other fields: from then on, every value
/// that is not written in the specification counts as one.
class Discretion : public Environment {
 public:
  Discretion(Environment& world, bool has_secrets) : world_(world), has_secrets_(has_secrets) {}

  bool has_secrets() const override { return has_secrets_; }

  /// A deployment's values may be tokens and keys.
  Value setting(std::string_view name) override;

  Result<Value> call(std::string_view procedure, std::span<const Value> arguments) override;

  Instant now() override { return world_.now(); }
  std::uint64_t random_bits() override { return world_.random_bits(); }
  void log(std::string_view line) override { world_.log(line); }
  bool is_symbolic() const override { return world_.is_symbolic(); }
  bool choose() override { return world_.choose(); }
  Value lookup(std::string_view table, const std::string& key) override {
    return world_.lookup(table, key);
  }

 private:
  Environment& world_;
  bool has_secrets_;
};

}  // namespace reparley
