#include "testing/specification.hpp"

#include <stdexcept>
#include <string>
#include <utility>

#include "dsl/loader.hpp"

namespace reparley::testing {

Specification parsed(std::string_view text) {
  Diagnostics diagnostics;
  auto specification = parse_specification({"test.rp", std::string(text)}, diagnostics);
  if (!specification) throw std::runtime_error(render(diagnostics));
  return *std::move(specification);
}

}  // namespace reparley::testing
