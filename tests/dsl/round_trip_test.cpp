#include <gmock/gmock.h>

#include <random>
#include <string>

#include "dsl/printer.hpp"
#include "random_models.hpp"
#include "snippets.hpp"

namespace reparley::testing {
namespace {

TEST(RoundTrip, WhatIsPrintedParsesToTheSameModel) {
  for (unsigned seed = 0; seed < 500; ++seed) {
    const Specification specification = random_specification(seed);
    const std::string text = print(specification);
    ASSERT_TRUE(parsed(text) == specification) << "seed " << seed << ":\n" << text;
  }
}

/// `text` with a few bytes lost, and one character of the language in their place.
std::string damaged(std::string text, unsigned seed) {
  constexpr std::string_view characters = " \n;,{}()[]\"/*.-a1";
  std::mt19937 random(seed);
  const std::size_t offset = random() % (text.size() + 1);
  const std::size_t lost = random() % 4;
  return text.replace(offset, lost, 1, characters[random() % characters.size()]);
}

TEST(RoundTrip, ADamagedFileIsRefusedWithAPlaceOrStillRoundTrips) {
  for (unsigned seed = 0; seed < 500; ++seed) {
    const std::string text = damaged(print(random_specification(seed)), seed);
    SCOPED_TRACE(text);
    Diagnostics diagnostics;
    const auto specification = parse_specification({"test.rp", text}, diagnostics);
    ASSERT_EQ(specification.has_value(), diagnostics.errors() == 0);
    ASSERT_TRUE(!specification || parsed(print(*specification)) == *specification);
    for (const Diagnostic& diagnostic : diagnostics.all()) {
      ASSERT_LE(diagnostic.place.offset + diagnostic.place.size,
                diagnostic.place.file->text.size());
      ASSERT_THAT(diagnostic.message, ::testing::Not(::testing::HasSubstr("expected , but")));
    }
  }
}

}  // namespace
}  // namespace reparley::testing
