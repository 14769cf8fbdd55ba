#pragma once

#include "chain_runtime/host/party_context.hpp"

namespace reparley {

/// The world as one run of one event sees it.
class EventEnvironment final : public Environment {
 public:
  EventEnvironment(const PartyContext& context, const Engagement& engagement)
      : context_(context), engagement_(engagement) {}

  Instant now() override { return context_.now(); }
  std::uint64_t random_bits() override { return context_.environment.random_bits(); }
  void log(std::string_view line) override { context_.log(line); }

  Value lookup(std::string_view table, const std::string& key) override {
    return context_.store.row(engagement_.name.text, table, key);
  }

 private:
  const PartyContext& context_;
  const Engagement& engagement_;
};

}  // namespace reparley
