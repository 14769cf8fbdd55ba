// Each data refactoring, aimed at one message.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "refactorings/data_harness.hpp"

namespace reparley::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(RenameField, KeepsEverySpellingAndTheOrder) {
  expect_round_trip(changing("", "rename_field(m, .ref, .id);"),
                    R"({ "ref" : 9007199254740993,"n":18446744073709551617,"amt":19.90})",
                    R"({ "id" : 9007199254740993,"n":18446744073709551617,"amt":19.90})");
}

TEST(RenameField, LeavesEmptyAndUnknownPartsThroughAMiddleman) {
  const std::string body = R"({"lines":[],"opts":{},"_meta":{"trace":"t1"}})";
  const std::string relayed = changing("", R"(rename_field(m, .opts.x, .x); add_role(C);
      add_middleman(m, {A -> C : up}, {C -> B : down});)");
  EXPECT_THAT(journey(relayed, body), ElementsAre(body, body, body));
}

TEST(RenameField, ChangesOnlyTheElements) {
  expect_round_trip(
      changing("items: [{sku: string}]", "rename_field(m, .items[].sku, .items[].code);"),
      R"({"items":[{"sku":"a"}],"sku":"top"})", R"({"items":[{"code":"a"}],"sku":"top"})");
}

TEST(RenameField, NeverOverwrites) {
  const std::string renamed = changing("total?: number", "rename_field(m, .total, .amount);");
  EXPECT_THAT(journey(renamed, R"({"total":1,"amount":2})"), ElementsAre("field-exists"));
  EXPECT_THAT(journey(renamed, R"({"amount":2})"), ElementsAre("field-exists"));
  EXPECT_THAT(journey(changing("", "rename_field(m, .a, .b.c);"), R"({"a":1,"b":2})"),
              ElementsAre("field-exists"));
  expect_round_trip(renamed, "{}", "{}");
}

TEST(RenameField, MakesAndRemovesObjects) {
  const std::string flattened = changing("a: {b: {c: number}}, z: {y: bool, x?: bool}",
                                         "rename_field(m, .a.b.c, .c); rename_field(m, .z.y, .y);");
  EXPECT_EQ(new_fields(flattened), "c: number, y: bool, z?: {x?: bool}");
  expect_round_trip(flattened, R"({"a":{"b":{"c":1}},"z":{"y":true}})", R"({"c":1,"y":true})");
  expect_round_trip(changing("a?: {b: number, c: number}", "rename_field(m, .a.b, .b);"), "{}",
                    "{}");
  expect_round_trip(changing("a: {b?: number}", "rename_field(m, .a.b, .b);"), R"({"a":{}})",
                    R"({"a":{}})");
}

TEST(RenameField, GivesBackAnEmptyObjectThatIsRequired) {
  EXPECT_THAT(journey(changing("a: {b?: any}", "rename_field(m, .a.b, .b);"), "{}", {"A=New"}),
              ElementsAre("{}", R"({"a":{}})"));
  expect_round_trip(changing("a: number, opts: {x?: bool}", "rename_field(m, .a, .opts.a);"),
                    R"({"a":1,"opts":{}})", R"({"opts":{"a":1}})");
}

TEST(RenameField, Refuses) {
  const std::string old = with_fields("payment: number, n: number, l: [{x: any}], o?: {r: bool}");
  EXPECT_TRUE(refuses(old, "rename_field(m, .paymnet, .p);", "did you mean `payment`?"));
  EXPECT_TRUE(refuses(old, "rename_field(m, .n.x, .p);", "`.n` is `number`"));
  EXPECT_TRUE(refuses(old, "rename_field(m, .n, .payment);", "already a field `payment`"));
  EXPECT_TRUE(refuses(old, "rename_field(m, .n, .payment.n);", "cannot be put in it"));
  EXPECT_TRUE(refuses(old, "rename_field(m, .n, .o.n);", "without its required fields"));
  EXPECT_TRUE(refuses(old, "rename_field(m, .n, .n.value);", "use wrap_field"));
  EXPECT_TRUE(refuses(old, "rename_field(m, .l[].x, .x);", "into or out of a list"));
  for (const std::string path : {".l[0].x", ".l[]", "@header", "n"}) {
    EXPECT_THAT(complaints(migration(old, "rename_field(m, " + path + ", .y);")),
                HasSubstr("bad-step"));
  }
}

TEST(AddField, FillsWhatIsAbsentButNotNull) {
  for (const char* fields : {"", "n?: number"}) {
    const std::string added = changing(fields, R"(add_field(m, .currency, value: "EUR");)");
    EXPECT_THAT(journey(added, R"({"currency":null})"), ElementsAre(R"({"currency":null})", "{}"));
    expect_round_trip(added, "{}", R"({"currency":"EUR"})");
  }
}

TEST(AddField, MakesUndeclaredObjectsButNoOptionalOnes) {
  expect_round_trip(changing("n: number", "add_field(m, .a.b, value: .n * 2);"), R"({"n":2})",
                    R"({"n":2,"a":{"b":4}})");
  expect_round_trip(changing("o?: {n: number}", "add_field(m, .o.b, value: .o.n * 2);"), "{}",
                    "{}");
  expect_round_trip(changing("", "add_field(m, .n, value: -1, type: number);"), "{}",
                    R"({"n":-1})");
}

TEST(AddField, GivesAnOptionalFieldADefault) {
  const std::string defaulted = changing("n?: number", "add_field(m, .n, value: 1);");
  EXPECT_EQ(new_fields(defaulted), "n: number");
  EXPECT_THAT(journey(defaulted, "{}"), ElementsAre(R"({"n":1})", R"({"n":1})"));
}

TEST(AddField, VerifyFindsAValueThatMayBeAbsent) {
  EXPECT_THAT(findings(changing("a?: number", "add_field(m, .b, value: .a);")),
              ElementsAre(HasSubstr("missing-field")));
}

TEST(AddField, TakesItsTypeFromADeclaredTarget) {
  const std::string target = fmt::format("protocol New {{ {} }}", with_fields("a: any, b: string"));
  EXPECT_EQ(complaints(target + changing("a: any", R"(add_field(m, .b, value: "x");)")), "");
}

TEST(AddField, Refuses) {
  const std::string old = with_fields("n: number, o?: number");
  EXPECT_TRUE(refuses(old, "add_field(m, .n, value: 1);", "has the field `.n` already"));
  EXPECT_TRUE(refuses(old, "add_field(m, .o, value: 1, type: any);", "has a type already"));
  EXPECT_TRUE(refuses(old, "add_field(m, .b, value: 1, type: string);", "does not fit `string`"));
  EXPECT_TRUE(refuses(old, "add_field(m, .n.b, value: 1);", "cannot be put in it"));
  for (const std::string value : {"EUR", "uid()", "uuid(1)", "has(1)"}) {
    EXPECT_THAT(complaints(migration(old, "add_field(m, .b, value: " + value + ");")),
                HasSubstr("bad-step"));
  }
}

TEST(RemoveField, RestoresWhatTheOldReceiverNeeds) {
  const std::string removed =
      changing("n: number, fax: string", "remove_field(m, .fax, restore: string(.n));");
  EXPECT_THAT(journey(removed, R"({"n":1,"fax":"9"})"),
              ElementsAre(R"({"n":1})", R"({"n":1,"fax":"1"})"));
  EXPECT_TRUE(verifies(removed));
}

TEST(RemoveField, Refuses) {
  const std::string old = with_fields("n: number, u: {a: any} | {b: any}");
  EXPECT_TRUE(refuses(old, "remove_field(m, .n);", "with `restore:`"));
  EXPECT_TRUE(refuses(old, R"(remove_field(m, .n, restore: "");)", "does not fit `number`"));
  EXPECT_TRUE(refuses(old, "remove_field(m, .u.a, restore: 1);", "never had it"));
}

TEST(MapValues, GoesBothWays) {
  const std::string mapped =
      changing("s?: 1 | 2 | null", R"(map_values(m, .s, {"1": "A", "2": "B"});)");
  EXPECT_EQ(new_fields(mapped), R"(s?: "A" | "B" | null)");
  expect_round_trip(mapped, R"({"s":2})", R"({"s":"B"})");
  expect_round_trip(mapped, R"({"s":null})", R"({"s":null})");
}

TEST(MapValues, AnUnlistedValueIsAFindingOnlyIfItIsDeclared) {
  const std::string step = R"(map_values(m, .s, {"a": "A"});)";
  EXPECT_THAT(journey(changing("s: string", step), R"({"s":"b"})"), ElementsAre("unmapped-value"));
  EXPECT_THAT(findings(changing("s: string", step)), IsEmpty());
  EXPECT_THAT(findings(changing(R"(s: ["a" | "b"])", R"(map_values(m, .s[], {"a": 1});)")),
              ElementsAre(HasSubstr("unmapped-value")));
  EXPECT_THAT(findings(changing(R"(s: "a" | "b")", step)),
              ElementsAre(HasSubstr("unmapped-value")));
}

TEST(MapValues, OtherwiseComesBackAsTold) {
  const std::string mapped = changing(
      "s: string", R"(map_values(m, .s, {"a": "A"}, otherwise: "X", back: {"X": "other"});)");
  EXPECT_THAT(journey(mapped, R"({"s":"b"})"), ElementsAre(R"({"s":"X"})", R"({"s":"other"})"));
}

TEST(MapValues, Refuses) {
  const std::string old = with_fields(R"(s: "open" | "paid")");
  EXPECT_TRUE(refuses(old, R"(map_values(m, .s, {"opne": 1});)", "did you mean `open`?"));
  EXPECT_TRUE(refuses(old, R"(map_values(m, .s, {"open": 1, "paid": 1});)", "back:"));
  EXPECT_TRUE(refuses(old, R"(map_values(m, .s, {"open": 1}, otherwise: 2);)", "back:"));
  EXPECT_TRUE(refuses(old, R"(map_values(m, .s, {"open": 1}, back: {"1": "x"});)", "does not fit"));
  EXPECT_TRUE(refuses(old, R"(map_values(m, .s, {"open": 1}, type: string);)", "does not fit"));
  EXPECT_THAT(complaints(migration(old, "map_values(m, .s, []);")), HasSubstr("expected a table"));
}

TEST(ConvertField, ComputesEachElementAndLeavesTheAbsent) {
  expect_round_trip(
      changing(
          "l: [{n?: number}]",
          "convert_field(m, .l[].n, forward: string(.l[].n), back: number(.l[].n), type: string);"),
      R"({"l":[{"n":19.90},{}]})", R"({"l":[{"n":"19.90"},{}]})");
  EXPECT_TRUE(refuses(with_fields("n: number"), "convert_field(m, .n, forward: true, back: 1);",
                      "does not fit"));
}

TEST(WrapField, WrapsAFieldOrTheBody) {
  const std::string wrapped =
      changing("n?: number", "wrap_field(m, .n, value); wrap_field(m, ., task);");
  EXPECT_EQ(new_fields(wrapped), "task: {n?: {value: number}}");
  expect_round_trip(wrapped, R"({"n":1})", R"({"task":{"n":{"value":1}}})");
  EXPECT_TRUE(
      refuses(with_fields("total: any"), "wrap_field(m, .totl, v);", "did you mean `total`?"));
}

TEST(UnwrapField, NeedsAnObjectOfOneField) {
  expect_round_trip(changing("n: {v: number}", "unwrap_field(m, .n, v);"), R"({"n":{"v":1}})",
                    R"({"n":1})");
  EXPECT_THAT(journey(changing("", "unwrap_field(m, .n, v);"), R"({"n":1})"),
              ElementsAre("bad-field"));
  EXPECT_TRUE(refuses(with_fields("n: {v: any, w: any}"), "unwrap_field(m, .n, v);",
                      "just the required field"));
  EXPECT_TRUE(refuses(with_fields("n: number"), "unwrap_field(m, ., n);",
                      "only an object can be declared"));
}

TEST(ScalarToList, AnOldReceiverTakesOneElement) {
  const std::string listed = changing("e: string", "scalar_to_list(m, .e);");
  const std::string two = R"({"e":["a","b"]})";
  expect_round_trip(listed, R"({"e":"a"})", R"({"e":["a"]})");
  EXPECT_THAT(journey(listed, two, {"A=New"}), ElementsAre("bad-field"));
  EXPECT_THAT(journey(changing("e: string", "scalar_to_list(m, .e, back: .e[0]);"), two, {"A=New"}),
              ElementsAre(two, R"({"e":"a"})"));
}

TEST(TagToKey, TurnsEachAlternative) {
  const std::string keyed =
      changing(R"(p: [{k: "a", x: any} | {k: "b"}])", "tag_to_key(m, .p[].k);");
  EXPECT_EQ(new_fields(keyed), "p: [{a: {x: any}} | {b: {}}]");
  expect_round_trip(keyed, R"({"p":[{"k":"a","x":1.0},{"k":"b"}]})",
                    R"({"p":[{"a":{"x":1.0}},{"b":{}}]})");
  const std::string body = changing(R"(k: "a" | "b", x: any)", "tag_to_key(m, .k);");
  expect_round_trip(body, R"({"k":"b","x":1})", R"({"b":{"x":1}})");
  EXPECT_THAT(journey(body, "{}", {"A=New"}), ElementsAre("unmapped-value"));
  EXPECT_TRUE(refuses(with_fields("k: string"), "tag_to_key(m, .k);", "listed strings"));
  EXPECT_TRUE(refuses(with_fields(""), "tag_to_key(m, .k);", "does not declare the values"));
}

TEST(CloseObject, DropsOnlyItsOwnUndeclaredFields) {
  const std::string kept = R"({"o":{"n":1.0,"x":1}})";
  EXPECT_THAT(
      journey(changing("o: {n: any}", "close_object(m);"), R"({"x":1,"o":{"n":1.0,"x":1}})"),
      ElementsAre(kept, kept));
  EXPECT_TRUE(refuses(with_fields("o: any"), "close_object(m, .o);", "what fields to keep"));
}

std::string translating(std::string_view fresh) {
  return migration(
      "role A, B; message A -> B : m(id: number); B -> A : reply(id: number);",
      fmt::format(
          R"(translate_ids([m, reply], .id, ids, new: {}, old: next("ids"), type: string);)",
          fresh));
}

TEST(TranslateIds, AReplyFindsItsRequestInAnyConversation) {
  Scenario scenario(translating("uuid()"));
  scenario.send("A m", R"({"id":70})").send("A m", R"({"id":80})").send("A m", R"({"id":70})");
  scenario.send("B reply", R"({"id":2})", "c2");
  EXPECT_THAT(scenario.bodies(),
              ElementsAre(R"({"id":1})", R"({"id":2})", R"({"id":1})", R"({"id":80})"));
}

TEST(TranslateIds, NeverGivesTwoThingsOneId) {
  Scenario scenario(translating(R"("same")"));
  scenario.send("A m", R"({"id":70})").send("A m", R"({"id":80})");
  EXPECT_THAT(scenario.dead(), ElementsAre("id-taken"));
}

TEST(TranslateIds, Refuses) {
  const std::string old = with_fields("b: bool, l: [string]");
  EXPECT_TRUE(refuses(old, "translate_ids(m, .b, t, new: 1, old: 1);", "a string or a number"));
  EXPECT_TRUE(refuses(old, "translate_ids(m, .l[], t, new: 1, old: 1);", "inside a list"));
}

TEST(DataRefactorings, RefuseAnExpressionThatReadsAnUndeclaredField) {
  const std::string before = with_fields("id: string, memo?: string, items: [{memo: string}]");
  for (const char* step :
       {"convert_field(m, .memo, forward: .mmeo, back: .memo);",
        "convert_field(m, .memo, forward: .memo, back: upper(.mmeo));",
        "add_field(m, .note, value: .mmeo);",
        "add_field(m, .notes, value: [x.mmeo for x in .items]);",
        "remove_field(m, .id, restore: .mmeo);", "scalar_to_list(m, .memo, back: .mmeo[0]);",
        "translate_ids(m, .id, ids, new: .mmeo, old: uuid());",
        "translate_ids(m, .id, ids, new: uuid(), old: .mmeo);"}) {
    EXPECT_THAT(complaints(migration(before, step)),
                AllOf(HasSubstr("mmeo` is not declared"), HasSubstr("did you mean `memo`")))
        << step;
  }
  EXPECT_TRUE(refuses(with_fields("a: number"), "remove_field(m, .a, restore: .b);", "`.b`"));
  EXPECT_TRUE(refuses("role A, B; message A -> B : m(a: number, b: number); A -> B : n(a: number);",
                      "convert_field(from(A), .a, forward: .b, back: .a);", "in `n`, `.b`"));
}

TEST(DataRefactorings, AnExpressionReadsTheTypeOfItsOwnSide) {
  const std::string before = with_fields("a: {x: number}, b: number");
  const auto converting = [](std::string_view ways) {
    return fmt::format("convert_field(m, .a, {}, type: {{y: number}});", ways);
  };
  EXPECT_THAT(complaints(migration(before, converting("forward: {y: .a.x}, back: {x: .a.y}"))),
              IsEmpty());
  EXPECT_TRUE(refuses(before, converting("forward: {y: .a.y}, back: {x: .a.y}"), "`.a.y`"));
  EXPECT_TRUE(refuses(before, converting("forward: {y: .a.x}, back: {x: .a.x}"), "`.a.x`"));
  EXPECT_TRUE(refuses(before, "remove_field(m, .b, restore: .b);", "`.b` is not declared"));
}

}  // namespace
}  // namespace reparley::testing
