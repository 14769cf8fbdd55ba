#include "chain_runtime/launcher/procedure_programs.hpp"

namespace reparley {

Result<ProcedurePrograms> ProcedurePrograms::start_missing(const Posting& next) const {
  ProcedurePrograms missing;
  for (const Deployment::Procedure& procedure : next.member.procedures) {
    const std::string& name = procedure.name.text;
    const auto running = programs_.find(name);
    if (running != programs_.end() && running->second.is_for(procedure, next.deployment()))
      continue;
    const auto added =
        missing.programs_.try_emplace(name, procedure, next.member, next.deployment()).first;
    if (const Status started = added->second.start(); !started) return started.error();
  }
  return missing;
}

void ProcedurePrograms::follow(const Posting& next, ProcedurePrograms missing) {
  std::erase_if(programs_, [&](const auto& entry) {
    return missing.programs_.contains(entry.first) ||
           !find_named(next.member.procedures, entry.first);
  });
  programs_.merge(missing.programs_);
}

void ProcedurePrograms::take_requests_of(Party& party) {
  for (Request& request : party.take_requests()) {
    if (const auto program = programs_.find(request.procedure); program != programs_.end()) {
      program->second.ask(std::move(request));
    } else {
      party.hear({request.id, Error{"procedure-failed", "the chain no longer calls it"}});
    }
  }
}

void ProcedurePrograms::give_answers_to(Party& party) {
  for (auto& [procedure, program] : programs_) {
    for (Answer& answer : program.receive()) party.hear(std::move(answer));
  }
}

void ProcedurePrograms::transmit() {
  for (auto& [procedure, program] : programs_) program.transmit();
}

void ProcedurePrograms::watch(Watchlist& list) const {
  for (const auto& [procedure, program] : programs_) program.watch(list);
}

}  // namespace reparley
