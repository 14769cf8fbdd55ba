#pragma once

#include <string>
#include <vector>

#include "protocols/chain.hpp"

namespace reparley::library {

/// The edits on a message's way through a chain, less those that a later one provably undoes. It
/// points into the chain.
class NetEdit {
 public:
  void add(const Emission& emission);

  /// Allows for another way to the same spot. False if that adds nothing.
  bool widen(const NetEdit& other);

  /// What may leave the message changed, as "edits `.amount`". Empty if nothing does.
  std::string effect() const;

 private:
  /// From here on nothing counts as undone.
  void settle(std::string effect);

  std::vector<const Edit*> open_;
  std::string lasting_;
};

}  // namespace reparley::library
