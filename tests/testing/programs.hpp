#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "chain_runtime/engine/program.hpp"

namespace reparley::testing {

/// These throw the rendered diagnostics if the text has an error.
Lineage lineage_of(std::string_view text);
std::unique_ptr<const Program> program_of(std::string_view text);

/// The text of examples/pay: Pay alone, or with its migration to PayViaCheck.
std::string pay();
std::string pay_via_check();

}  // namespace reparley::testing
