#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "protocols/migration.hpp"
#include "refactorings/allowance.hpp"

namespace reparley {

/// Reads a protocol's statements in the names that `map` gives to propositions and commitments.
class MapReader {
 public:
  MapReader(const std::vector<Mapping>& mappings, Allowance& allowance);

  bool maps(const Name& name) const { return successors_.contains(name.text); }

  std::vector<Name> read(const Name& name) const;
  Commitment read(Commitment commitment) const;
  Message read(Message message) const;

 private:
  Formula read(const Formula& formula) const;
  Formula read_conjuncts(std::span<const Formula> conjuncts) const;

  Allowance& allowance_;
  std::unordered_map<std::string, std::vector<Name>> successors_;
};

}  // namespace reparley
