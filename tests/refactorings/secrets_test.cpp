#include <fmt/core.h>
#include <gmock/gmock.h>

#include "dsl/printer.hpp"
#include "protocols/notation.hpp"
#include "refactorings/harness.hpp"
#include "testing/programs.hpp"

namespace reparley::testing {
namespace {

/// The fields of the last message that `steps` leave.
std::string marks_after(std::string_view fields, std::string_view steps,
                        std::string_view more = "") {
  const std::string before = fmt::format("role A, B; {} message A -> B : m({});", more, fields);
  const Lineage lineage = lineage_of(migration(before, steps));
  EXPECT_EQ(digests_of(lineage_of(print(lineage))), digests_of(lineage)) << steps;
  return to_text(lineage.versions.back().messages.back().fields);
}

TEST(SecretMark, FollowsAFieldThatMoves) {
  constexpr std::string_view pin = "pin: secret string";
  EXPECT_EQ(marks_after(pin, "rename_field(m, .pin, .a.b)"), "a: {b: secret string}");
  EXPECT_EQ(marks_after(pin, "wrap_field(m, .pin, v)"), "pin: {v: secret string}");
  EXPECT_EQ(marks_after(pin, "scalar_to_list(m, .pin)"), "pin: [secret string]");
  EXPECT_EQ(marks_after(pin, "rename_message(m, n)"), pin);
  EXPECT_EQ(marks_after(pin, "add_role(C); add_middleman(m, a, b)"), pin);
  EXPECT_EQ(marks_after("pin: secret string | null", "rename_field(m, .pin, .p)"),
            "p: secret string | null");
}

TEST(SecretMark, FollowsAFieldOutOfASecretObject) {
  EXPECT_EQ(marks_after("c: secret {a: string, b: bool}", "rename_field(m, .c.a, .a)"),
            "a: secret string, c: secret {b: bool}");
  EXPECT_EQ(marks_after("c: secret {a: string}", "unwrap_field(m, .c, a)"), "c: secret string");
  EXPECT_EQ(marks_after("c: secret {a: string}", "unwrap_field(m, ., c)"), "a: secret string");
  EXPECT_EQ(marks_after(R"(c: secret {k: "x", n: number})", "tag_to_key(m, .c.k)"),
            "c: secret {x: {n: number}}");
  EXPECT_EQ(marks_after(R"(c: {k: secret "x", n: number})", "tag_to_key(m, .c.k)"),
            "c: secret {x: {n: number}}");
}

TEST(SecretMark, PassesToWhatIsComputedFromASecret) {
  EXPECT_EQ(
      marks_after("p: secret number",
                  "convert_field(m, .p, forward: string(.p), back: number(.p), type: string)"),
      "p: secret string");
  EXPECT_EQ(marks_after(R"(p: secret "a" | "b")", R"(map_values(m, .p, {"a": 1, "b": 2}))"),
            "p: secret 1 | 2");
  EXPECT_EQ(marks_after("p: secret string",
                        R"(translate_ids(m, .p, ids, new: next("n"), old: uuid(), type: number))"),
            "p: secret number");
  EXPECT_EQ(marks_after("c: secret {p: string}, n: string",
                        "add_field(m, .u, value: upper(.c.p), type: string);"
                        "add_field(m, .v, value: upper(.n), type: string)"),
            "c: secret {p: string}, n: string, u: secret string, v: string");
}

TEST(SecretMark, StaysWhenANamedTypeChanges) {
  EXPECT_EQ(
      marks_after("a: secret T, b: T", "rename_field(type(T), .x, .y)", "type T = {x: bool};"),
      "a: secret T, b: T");
  EXPECT_EQ(marks_after("a: T | null", "rename_field(m, .a, .b)", "type T = secret string;"),
            "b: secret T | null");
}

TEST(SecretMark, StaysWhenMessagesMerge) {
  constexpr std::string_view merge = R"(merge_with_tag({"x": l, "y": m}, .k, n))";
  EXPECT_EQ(marks_after("p: secret string", merge, "message A -> B : l(p: string);"),
            R"(k: "x" | "y", p: secret string)");
  EXPECT_EQ(marks_after("p: secret string", merge, "message A -> B : l(p: number);"),
            R"(k: "x" | "y", p: secret number | string)");
}

TEST(SecretMark, CannotBeDroppedByADeclaredMessage) {
  constexpr std::string_view before = "role A, B; message A -> B : m(c: {pin: secret string});";
  EXPECT_TRUE(refuses(before, "add_role(C); add_middleman(m, {A -> C : a(c: {pin: string})}, b);",
                      "`.c.pin` is `secret string`, not `string`"));
  EXPECT_TRUE(refuses(before, "rename_message(m, {A -> B : n(c: any)});", "not `any`"));
  EXPECT_EQ(marks_after("c: {pin: secret string}",
                        "rename_message(m, {A -> B : n(c: secret {pin: string})})"),
            "c: secret {pin: string}");
}

TEST(SecretMark, IsPartOfTheDigestHoweverItIsWritten) {
  const auto digest = [](std::string_view type) {
    return digests_of(lineage_of(fmt::format(
        "protocol P {{ role A, B; type T = secret string; message A -> B : m(p: {}); }}", type)));
  };
  EXPECT_NE(digest("secret string | null"), digest("string | null"));
  EXPECT_EQ(digest("secret string | null"), digest("null | T"));
  EXPECT_EQ(digest("secret [string]"), digest("secret [T]"));
}

}  // namespace
}  // namespace reparley::testing
