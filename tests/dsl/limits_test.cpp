#include <gmock/gmock.h>

#include <limits>
#include <string>
#include <vector>

#include "dsl/printer.hpp"
#include "dsl/syntax/parser.hpp"
#include "snippets.hpp"

namespace reparley::testing {
namespace {

using ::testing::HasSubstr;

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (; times > 0; --times) all += text;
  return all;
}

/// A file for each way to nest, each `depth` deep.
std::vector<std::string> nestings(std::size_t depth) {
  const auto nest = [&](std::string_view open, std::string_view core, std::string_view close) {
    return repeated(open, depth).append(core) + repeated(close, depth);
  };
  const auto guard = [](const std::string& text) {
    return in_messages("A -> B : [" + text + "] m");
  };
  const auto field = [](const std::string& text) {
    return in_messages("A -> B : m(a: " + text + ")");
  };
  return {in_step(nest("(", ".a", ")")),      in_step(nest("[", "1", "]")),
          in_step(nest("{a: ", "1", "}")),    in_step(nest("f(", "1", ")")),
          in_step(nest("!", ".a", "")),       in_step(nest("- ", "a", "")),
          in_step(nest("a ? b : ", "c", "")), in_step(nest("a ? ", "b", " : c")),
          in_step(nest("a ?? ", "b", "")),    in_step(nest("a + ", "a", "")),
          in_step(nest("a & ", "a", "")),     in_step(nest("", "a", ".b")),
          guard(nest("(", "p", ")")),         guard(nest("!", "p", "")),
          guard(nest("(p & ", "p", ")")),     field(nest("[", "any", "]")),
          field(nest("{a: ", "any", "}")),    in_step(nest("[a for a in ", "a", "]"))};
}

void expect_limit(const Diagnostics& diagnostics, const std::string& message) {
  ASSERT_EQ(diagnostics.errors(), 1U) << render(diagnostics);
  EXPECT_EQ(diagnostics.all().front().code, "limit");
  EXPECT_THAT(diagnostics.all().front().message, HasSubstr(message));
}

TEST(Depth, MayReachTheLimit) {
  for (const std::string& text : nestings(256)) {
    const Specification specification = parsed(text);
    EXPECT_EQ(parsed(print(specification)), specification);
  }
}

TEST(Depth, IsRefusedPastTheLimit) {
  for (const std::size_t depth : {257, 100'000}) {
    for (const std::string& text : nestings(depth)) expect_limit(diagnostics_of(text), "256 deep");
  }
}

TEST(Depth, AddsUpChainsThatAreShortOnTheirOwn) {
  const std::string tail = repeated(" + a", 200);
  expect_limit(diagnostics_of(in_step("(a" + tail + ")" + tail)), "256 deep");
}

TEST(Depth, DoesNotCountWhatLiesSideBySide) {
  EXPECT_EQ(diagnostics_of(in_step("[" + repeated("[-a + b], ", 1000) + "]")).errors(), 0U);
  EXPECT_EQ(diagnostics_of(in_messages("A -> B : [" + repeated("!p & ", 1000) + "p] m")).errors(),
            0U);
}

TEST(Depth, CanBeRaised) {
  for (const std::string& text : nestings(1000)) {
    EXPECT_EQ(render(diagnostics_of(text, {.depth = 1000})), "");
  }
}

TEST(Depth, CannotBeRaisedPastWhatTheStackBears) {
  for (const auto* open : {"!", "[a, ", "[a for a in "}) {
    const std::string text = in_step(repeated(open, 100'000) + "a");
    expect_limit(diagnostics_of(text, {.depth = std::numeric_limits<std::size_t>::max()}),
                 fmt::format("{} deep", dsl::deepest_nesting));
  }
}

// If alternatives shared a recursive start, each of these would take 2^200 attempts.
TEST(Backtracking, DoesNotMultiplyWithDepth) {
  for (const auto* open : {"(", "[", "f(", "{a: ", "-", "a ? ", "a ?? ", "a + (", "[a for a in "}) {
    EXPECT_EQ(diagnostics_of(in_step("x: " + repeated(open, 200) + "*")).errors(), 1U) << open;
  }
  EXPECT_EQ(diagnostics_of(in_messages("A -> B : [" + repeated("(p & ", 200) + "] m")).errors(),
            1U);
  EXPECT_EQ(diagnostics_of(in_messages("A -> B : m(a: " + repeated("[any | ", 200) + ")")).errors(),
            1U);
}

TEST(Terms, AreLimitedToOneForEightBytesOfTheSize) {
  // The migration, the step and the list are the other three.
  const auto ones = [](std::size_t count) { return in_step("[" + repeated("1,", count) + "]"); };
  EXPECT_EQ(render(diagnostics_of(ones(125), {.bytes = 1024})), "");
  expect_limit(diagnostics_of(ones(126), {.bytes = 1024}), "more than 128 terms");
}

TEST(Terms, AreCountedInEveryKindOfRow) {
  for (const std::string& text :
       {in_step("[" + repeated("a+a,", 130) + "]"), in_step(repeated("[],", 130)),
        in_step(repeated(".,", 130)), in_messages(repeated("A->B:m;", 130)),
        in_messages("A -> B : [" + repeated("p&", 130) + "p] m"),
        in_messages("A -> B : m(a: " + repeated("1|", 130) + "1)"),
        "protocol P { prop " + repeated("p,", 130) + "p }"}) {
    expect_limit(diagnostics_of(text, {.bytes = 1024}), "more than 128 terms");
  }
}

TEST(Size, IsLimitedForTextInMemory) {
  EXPECT_EQ(diagnostics_of(std::string(1024, ' '), {.bytes = 1024}).errors(), 0U);
  expect_limit(diagnostics_of(std::string(1025, ' '), {.bytes = 1024}),
               "test.rp is larger than 1 KiB");
}

}  // namespace
}  // namespace reparley::testing
