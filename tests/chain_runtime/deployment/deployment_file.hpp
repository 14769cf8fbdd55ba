#pragma once

#include <gmock/gmock.h>

#include "chain_runtime/deployment/provisions.hpp"
#include "testing/programs.hpp"
#include "testing/scratch_folder.hpp"

namespace reparley {

inline constexpr std::string_view usual = R"(spec = "pay.rp"
[party.bob]
role = "Payee"
agent = "tcp://127.0.0.1:7002"
chain = "tcp://127.0.0.1:7102"
[party.bank]
role = "Bank"
chain = "ipc://bank.socket"
[party.alice]
role = "Payer"
agent = "tcp://localhost:*"
chain = "tcp://127.0.0.1:*"
)";

inline std::string plus(std::string_view more) { return std::string(usual).append(more); }

inline std::string with(std::string_view before, std::string_view after) {
  return std::string(usual).replace(usual.find(before), before.size(), after);
}

class DeploymentFile : public ::testing::Test {
 protected:
  /// Gives the diagnostics as the user sees them.
  std::string read(std::string_view text) {
    Diagnostics diagnostics;
    deployment = read_deployment(folder.write("d.toml", text), diagnostics);
    members = deployment ? resolve_memberships(*deployment, *program, diagnostics) : std::nullopt;
    return render(diagnostics);
  }

  /// The same, up to where `party` would start.
  std::string host(const std::string& party, std::string_view text) {
    if (std::string problems = read(text); !members) return problems;
    Diagnostics diagnostics;
    provide_for(*find_named(*members, party), *deployment, *program, diagnostics);
    return render(diagnostics);
  }

  testing::ScratchFolder folder;
  std::unique_ptr<const Program> program = testing::program_of(testing::pay_via_check());
  std::optional<Deployment> deployment;
  std::optional<std::vector<Membership>> members;
};

}  // namespace reparley
