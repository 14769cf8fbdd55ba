// Steps that are aimed at a named type, a role or a list of messages.

#include <gmock/gmock.h>

#include "protocols/notation.hpp"
#include "refactorings/data_harness.hpp"
#include "testing/programs.hpp"

namespace reparley::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view parts = R"(type Text = {kind: "text", text: string};
    type File = {kind: "file", file: {uri: string}}; type Part = Text | File;)";

TEST(Aim, ANamedTypeChangesWhereverItOccursButNotInLookAlikes) {
  const std::string flattened =
      migration(with_fields("parts: [Part], cover: File | null", parts), R"(
      rename_field(type(File), .file.uri, .url); remove_field(type(File), .kind, restore: "file");)");
  EXPECT_EQ(new_fields(flattened), "parts: [Part], cover: File | null");
  EXPECT_EQ(to_text(lineage_of(flattened).versions[1].types[1]), "File = {url: string}");
  expect_round_trip(
      flattened,
      R"({"parts":[{"kind":"text","text":"","file":{"uri":"x"}},{"file":{"uri":"u"},"kind":"file"}],"cover":null})",
      R"({"parts":[{"kind":"text","text":"","file":{"uri":"x"}},{"url":"u"}],"cover":null})");
}

TEST(Aim, AnObjectThatLooksLikeTwoAlternativesIsNotGuessedAt) {
  const std::string renamed = migration(with_fields("p: T | {b: any}", "type T = {a: any};"),
                                        "rename_field(type(T), .a, .c);");
  expect_round_trip(renamed, R"({"p":{"a":1}})", R"({"p":{"c":1}})");
  EXPECT_THAT(journey(renamed, R"({"p":{"a":1,"b":2}})"), ElementsAre("bad-field"));
}

TEST(Aim, ANamedTypeCanBeAScalar) {
  expect_round_trip(migration(with_fields("a: S, b: [S | null]", R"(type S = "x" | "y";)"),
                              R"(map_values(type(S), ., {"x": 1, "y": 2});)"),
                    R"({"a":"x","b":["y",null]})", R"({"a":1,"b":[2,null]})");
}

TEST(Aim, AMessageThatDepartsFromANamedTypeNoLongerBearsItsName) {
  const std::string old = with_fields("a: T, b: T", "type T = {x: any};");
  EXPECT_EQ(new_fields(migration(old, "rename_field(m, .a.x, .a.y);")), "a: {y: any}, b: T");
}

TEST(Aim, ARolePassesOverMessagesThatLackTheField) {
  const std::string old =
      "role A, B; message A -> B : m(ref: any); A -> B : n(x: any); B -> A : o(ref: any);";
  const Protocol renamed =
      lineage_of(migration(old, "rename_field(from(A), .ref, .id);")).versions[1];
  Words fields;
  for (const Message& message : renamed.messages) fields.push_back(to_text(message.fields));
  EXPECT_THAT(fields, ElementsAre("id: any", "x: any", "ref: any"));
  EXPECT_TRUE(
      refuses(old + "A -> B : open;", "rename_field(from(A), .reff, .id);", "did you mean `ref`?"));
  EXPECT_TRUE(refuses(old, "rename_field([m, n], .ref, .id);", "in `n`, `.ref` is not declared"));
}

TEST(Aim, Refuses) {
  const std::string old =
      with_fields("a: Money | {n: any}", "type Money = {n: any}; type Unused = {n: any};");
  const auto renaming = [](const std::string& aim) { return "rename_field(" + aim + ", .n, .v);"; };
  EXPECT_TRUE(refuses(old, renaming("type(Mony)"), "did you mean `Money`?"));
  EXPECT_TRUE(refuses(old, renaming("type(Money)"), "cannot be told from the rest"));
  EXPECT_TRUE(refuses(old, renaming("type(Unused)"), "no message holds"));
  EXPECT_TRUE(refuses(old, renaming("from(B)"), "sends no message"));
  EXPECT_TRUE(refuses(old, renaming("[]"), "names no message"));
  EXPECT_TRUE(refuses(old, "close_object([m, m]);", "named twice"));
  EXPECT_TRUE(
      refuses(old, "add_field(type(Money), .v, value: .n, type: [Money]);", "would hold itself"));
}

TEST(Aim, RefusesATypeFromWhichAPlaceHasDeparted) {
  const std::string old = with_fields("a: T, l: [T | null], o: Outer, s: Same", R"(
      type T = {x: "u" | "v"}; type Outer = {t: T, n: any}; type Same = T;)");
  const std::string step = "add_field(type(T), .z, value: 1);";
  for (const auto& [departure, place] : std::vector<std::pair<std::string, std::string>>{
           {"rename_field(m, .a.x, .a.y);", "`.a` of `m`"},
           {"rename_field(m, .a.x, .x);", "`.x` of `m`"},
           {"rename_field(m, .l[].x, .l[].y);", "`.l[]` of `m`"},
           {"rename_field(m, .s.x, .s.y);", "`.s` of `m`"},
           {"rename_field(type(Outer), .t.x, .t.y);", "`.o.t` of `m`"},
           {"rename_field(type(Same), .x, .y);", "`.s` of `m`"},
           {"unwrap_field(m, .a, x);", "`.a` of `m`"},
           {"tag_to_key(m, .a.x);", "`.a` of `m`"},
           {"convert_field(m, .o, forward: .o.n, back: {}, type: any);", "`.o` of `m`"},
           {"rename_field(m, .a.x, .a.y); rename_message(m, n);", "`.a` of `n`"}}) {
    EXPECT_TRUE(refuses(old, departure + step, place + " was a `T`")) << departure;
  }
  EXPECT_TRUE(refuses(with_fields("a: S, b: S", R"(type S = "u" | "v";)"),
                      R"(map_values(m, .a, {"u": 1, "v": 2}); wrap_field(type(S), ., k);)",
                      "`.a` of `m`"));
  EXPECT_THAT(complaints(migration(old, "rename_field(m, .a.x, .a.y);") +
                         "migration N from New to Last {" + step + "}"),
              HasSubstr("`.a` of `m` was a `T`"));
}

TEST(Aim, ATypeReachesAPlaceThatHasOnlyMovedOrHasComeBack) {
  const std::string old = with_fields("a: T, b: T", "type T = {x: any};");
  const auto wire_after = [&](const std::string& steps) {
    return journey(migration(old, steps + "rename_field(type(T), .x, .z);"),
                   R"({"a":{"x":1},"b":{"x":2}})")
        .front();
  };
  EXPECT_EQ(wire_after("rename_field(m, .a.x, .a.y); rename_field(m, .a.y, .a.x);"),
            R"({"a":{"z":1},"b":{"z":2}})");
  EXPECT_EQ(wire_after("wrap_field(m, .a, w);"), R"({"a":{"w":{"z":1}},"b":{"z":2}})");
  EXPECT_EQ(wire_after("remove_field(m, .a, restore: {x: 0});"), R"({"b":{"z":2}})");
}

}  // namespace
}  // namespace reparley::testing
