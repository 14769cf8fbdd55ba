#include "cli/commands/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "chain_runtime/deployment/provisions.hpp"
#include "chain_runtime/launcher/launcher.hpp"
#include "chain_runtime/launcher/local_hosting.hpp"
#include "chain_runtime/launcher/supervision.hpp"
#include "cli/pipeline.hpp"
#include "support/json_builder.hpp"

namespace reparley {
namespace {

std::unique_ptr<const Program> load_spec(const Deployment& deployment, Diagnostics& diagnostics) {
  const SpecificationLimits usual;
  Diagnostics found;
  auto program = load_program(deployment.spec.text, found,
                              {.bytes = deployment.spec_size.value_or(usual.bytes),
                               .depth = deployment.spec_depth.value_or(usual.depth)});
  for (Diagnostic diagnostic : found.all()) {
    if (!diagnostic.place.file) diagnostic.place = deployment.spec.place;
    diagnostics.add(std::move(diagnostic));
  }
  return program;
}

/// The members of a group share their mistakes, so it stops at the first member that has one.
void provide_for_hosted(std::vector<Membership>& members, const std::vector<std::string>& parties,
                        const Deployment& deployment, const Program& program,
                        Diagnostics& diagnostics) {
  const std::set<std::string> hosted(parties.begin(), parties.end());
  std::set<std::string> faulty_tables;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const std::string& table = deployment.parties[i].table();
    if (!hosted.contains(members[i].name.text) || faulty_tables.contains(table)) continue;
    const std::size_t errors = diagnostics.errors();
    provide_for(members[i], deployment, program, diagnostics);
    if (diagnostics.errors() > errors) faulty_tables.insert(table);
  }
}

/// Who speaks what, in each engagement of the parties to be hosted.
std::set<Cast> casts_of(const std::vector<Membership>& members,
                        const std::vector<std::string>& hosted, const Program& program) {
  std::map<std::string, const Membership*> by_name;
  for (const Membership& member : members) by_name.emplace(member.name.text, &member);
  std::set<Cast> casts;
  for (const std::string& party : hosted) {
    for (const Engagement& engagement : by_name.at(party)->engagements) {
      Cast cast = *cast_of(program);
      for (RoleId role = 0; role < cast.size(); ++role) {
        const auto player = by_name.find(engagement.parties[role]);
        if (player != by_name.end() && player->second->speaks) cast[role] = player->second->speaks;
      }
      casts.insert(std::move(cast));
    }
  }
  return casts;
}

std::string ready_line(const std::vector<Listening>& parties, Format format) {
  if (format == Format::json) {
    std::vector<Json> list;
    list.reserve(parties.size());
    for (const Listening& party : parties) list.push_back(encode(party));
    return ObjectBuilder().add("ready", true).add("parties", Json::list(list)).text() + "\n";
  }
  std::string line = "ready";
  for (const auto& [party, agent, chain] : parties) {
    if (agent) line += fmt::format(" {}.agent={}", party, agent->text);
    line += fmt::format(" {}.chain={}", party, chain.text);
  }
  return line + "\n";
}

Result<Ending> host(const RunOptions& options, const Setup& setup,
                    const std::vector<std::string>& parties, Signals& signals) {
  const auto command_for = [&](const std::string& party, bool again) {
    std::vector<std::string> words{std::filesystem::read_symlink("/proc/self/exe"), "run",
                                   "--supervised", "--party=" + party,
                                   "--state=" + setup.deployment.state};
    // The files have just been verified, but may have been edited by the time of a later start.
    if (!again || !options.verify) words.emplace_back("--no-verify");
    words.insert(words.end(), {"--", options.file});
    return words;
  };
  const auto hosting =
      options.parties.empty() ? host_in_processes(parties, command_for) : host_here(setup, parties);
  if (!hosting) return hosting.error();
  const auto announce = [&](const std::vector<Listening>& all) {
    write_out(ready_line(all, options.format));
  };
  return launch(setup.deployment, **hosting, signals, {options.until_done, announce});
}

}  // namespace

Exit run_command(const RunOptions& options) {
  Diagnostics diagnostics;
  const auto deployment = load_deployment(options, diagnostics);
  if (!deployment) return report(diagnostics, options.format);
  const std::vector<std::string> parties =
      choose_parties(options.parties, options.file, *deployment, diagnostics);
  const auto program = load_spec(*deployment, diagnostics);
  auto members = program ? resolve_memberships(*deployment, *program, diagnostics) : std::nullopt;
  if (!members) return report(diagnostics, options.format);
  provide_for_hosted(*members, parties, *deployment, *program, diagnostics);
  if (diagnostics.errors() > 0) return report(diagnostics, options.format);

  if (!options.supervised) write_err(render(diagnostics));
  if (options.verify) {
    const auto exit = verify_first(*program, casts_of(*members, parties, *program), options.format);
    if (exit) return *exit;
  }
  const Setup setup{*deployment, *program, *members};
  Signals signals;
  if (options.supervised) {
    return serve_supervisor(setup, parties.front(), signals) ? Exit::fine : Exit::invalid;
  }
  const auto ending = host(options, setup, parties, signals);
  if (!ending) return report(ending.error(), options.format);
  return !options.until_done || *ending == Ending::done ? Exit::fine : Exit::refused;
}

}  // namespace reparley
