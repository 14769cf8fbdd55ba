#pragma once

#include <map>
#include <string>

#include "chain_runtime/host/party.hpp"
#include "chain_runtime/launcher/procedure_program.hpp"
#include "chain_runtime/launcher/setup.hpp"

namespace reparley {

/// The programs of all the external procedures that one party calls.
class ProcedurePrograms {
 public:
  /// Starts those that `next` needs and that do not run here already. Fails with `cannot-start`.
  Result<ProcedurePrograms> start_missing(const Posting& next) const;

  /// Takes over those that `start_missing` gave, and ends those that `next` has no use for.
  void follow(const Posting& next, ProcedurePrograms missing);

  void take_requests_of(Party& party);
  void give_answers_to(Party& party);
  void transmit();
  void watch(Watchlist& list) const;

 private:
  std::map<std::string, ProcedureProgram> programs_;
};

}  // namespace reparley
