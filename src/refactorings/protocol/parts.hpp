#pragma once

#include <span>
#include <vector>

#include "refactorings/refactoring.hpp"

/// A message and the parts that stand for it. Each part has the fields that it declares, and the
/// first also has those that no part declares.
namespace reparley::library {

using Parts = std::span<const Message>;

/// The parts have distinct names, and the whole's sender and receiver.
void require_parallel(Parts parts, const Message& whole);

/// The option `within:`, or its default.
Duration patience_of(const Arguments& arguments);

/// The reaction that takes `whole` apart, on its way down a chain or up.
Interceptor splitting(Passage whole, Parts parts);

/// The reactions that keep each part until all have come, in whatever order, and then make `whole`.
std::vector<Interceptor> joining(Parts parts, const Passage& whole, Duration patience,
                                 const Draft& draft);

}  // namespace reparley::library
