#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "chain_runtime/deployment/deployment.hpp"
#include "chain_runtime/deployment/membership.hpp"
#include "chain_runtime/engine/program.hpp"
#include "chain_runtime/store/releases.hpp"
#include "support/result.hpp"

namespace reparley {

/// A deployment that fits its specification. The parties of one process share it.
struct Setup {
  Sources sources;
  Deployment deployment;
  std::unique_ptr<const Program> program;
  std::vector<Membership> members;  ///< Not yet provided for.
};

/// Compiles the `spec` of some `Sources`. Gives nothing if it has added an error.
using Compiler = std::function<std::unique_ptr<const Program>(const std::string& spec,
                                                              const Deployment&, Diagnostics&)>;

/// With `state` for a state folder, whatever the sources say. Fails with their first mistake.
Result<std::shared_ptr<const Setup>> set_up(Sources sources, const std::string& state,
                                            const Compiler& compile);

/// One party's part in a setup, with the secret, values and procedures that it has on this machine.
struct Posting {
  std::shared_ptr<const Setup> setup;
  Membership member;

  const Deployment& deployment() const { return setup->deployment; }
  const Program& program() const { return *setup->program; }
  const Deployment::Party& written() const;
};

/// On the heap, since a party refers to it. Fails with `unknown-party`, or as `provide_for` does.
Result<std::unique_ptr<const Posting>> posting_of(std::shared_ptr<const Setup> setup,
                                                  const std::string& party);

/// `diagnostics` must hold one.
Error first_error(const Diagnostics& diagnostics);

}  // namespace reparley
