#pragma once

#include <optional>
#include <string>

#include "chain_runtime/host/party_context.hpp"

/// An engagement keeps its parties for good. Were a role given to another, the payment that ends a
/// conversation would go to someone who never saw its promise.
namespace reparley {

/// A role that has another party than the store knows, as the end of a sentence about this party.
std::optional<std::string> find_rebinding(const PartyContext& context);

void save_bindings(const PartyContext& context);

}  // namespace reparley
