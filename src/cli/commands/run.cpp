#include "cli/commands/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "chain_runtime/deployment/provisions.hpp"
#include "chain_runtime/launcher/launcher.hpp"
#include "chain_runtime/launcher/local_hosting.hpp"
#include "chain_runtime/launcher/supervision.hpp"
#include "cli/pipeline.hpp"
#include "support/json_builder.hpp"
#include "support/spelling.hpp"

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

/// Those that `--party` names, or else all.
std::vector<std::string> chosen_parties(const RunOptions& options, const Deployment& deployment,
                                        Diagnostics& diagnostics) {
  std::vector<std::string> parties = names_in(deployment.parties);
  if (options.parties.empty()) return parties;
  for (const std::string& party : options.parties) {
    if (find_named(deployment.parties, party)) continue;
    diagnostics.add({"unknown-party",
                     fmt::format("{} has no party `{}`", options.file, party),
                     {},
                     suggest(party, parties)});
  }
  std::erase_if(parties, [&](const std::string& party) {
    return std::ranges::count(options.parties, party) == 0;
  });
  return parties;
}

/// Who speaks what, in each engagement of the parties to be hosted.
std::set<Cast> casts_of(const std::vector<Membership>& members,
                        const std::vector<std::string>& hosted, const Program& program) {
  std::set<Cast> casts;
  for (const std::string& party : hosted) {
    for (const Engagement& engagement : find_named(members, party)->engagements) {
      Cast cast = *cast_of(program);
      for (RoleId role = 0; role < cast.size(); ++role) {
        const Membership* player = find_named(members, engagement.parties[role]);
        if (player != nullptr && player->speaks) cast[role] = player->speaks;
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
  const auto command_for = [&](const std::string& party) -> std::vector<std::string> {
    return {std::filesystem::read_symlink("/proc/self/exe"),
            "run",
            "--supervised",
            "--party",
            party,
            "--state=" + setup.deployment.state,
            "--",
            options.file};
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
  const std::vector<std::string> parties = chosen_parties(options, *deployment, diagnostics);
  const auto program = load_spec(*deployment, diagnostics);
  auto members = program ? resolve_memberships(*deployment, *program, diagnostics) : std::nullopt;
  if (!members) return report(diagnostics, options.format);
  for (Membership& member : *members) {
    if (std::ranges::count(parties, member.name.text) > 0)
      provide_for(member, *deployment, *program, diagnostics);
  }
  if (diagnostics.errors() > 0) return report(diagnostics, options.format);

  const Setup setup{*deployment, *program, *members};
  if (options.supervised) {
    Signals signals;
    return serve_supervisor(setup, parties.front(), signals) ? Exit::fine : Exit::invalid;
  }
  write_err(render(diagnostics));
  if (options.verify) {
    const auto exit = verify_first(*program, casts_of(*members, parties, *program), options.format);
    if (exit) return *exit;
  }
  Signals signals;
  const auto ending = host(options, setup, parties, signals);
  if (!ending) return report(ending.error(), options.format);
  return !options.until_done || *ending == Ending::done ? Exit::fine : Exit::refused;
}

}  // namespace reparley
