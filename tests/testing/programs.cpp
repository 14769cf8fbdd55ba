#include "testing/programs.hpp"

#include <stdexcept>

#include "dsl/loader.hpp"
#include "refactorings/migration_runner.hpp"
#include "testing/process.hpp"
#include "testing/scratch_folder.hpp"

namespace reparley::testing {

Lineage lineage_of(std::string_view text) {
  Diagnostics diagnostics;
  const auto specification = parse_specification({"test.rp", std::string(text)}, diagnostics);
  auto lineage = specification ? run_migrations(*specification, diagnostics) : std::nullopt;
  if (!lineage) throw std::runtime_error(render(diagnostics));
  return std::move(*lineage);
}

std::unique_ptr<const Program> program_of(std::string_view text) {
  return std::make_unique<const Program>(lineage_of(text));
}

std::string pay() { return contents_of(in_repository("examples/pay/pay.rp")); }

std::string pay_via_check() {
  constexpr std::string_view import = R"(import "pay.rp";)";
  std::string text = contents_of(in_repository("examples/pay/pay_via_check.rp"));
  return text.replace(text.find(import), import.size(), pay());
}

}  // namespace reparley::testing
