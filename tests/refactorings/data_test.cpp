#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "dsl/printer.hpp"
#include "protocols/notation.hpp"
#include "protocols/table_key.hpp"
#include "refactorings/catalogue.hpp"
#include "refactorings/harness.hpp"
#include "testing/programs.hpp"
#include "testing/scenario.hpp"
#include "verification/verifier.hpp"

namespace reparley::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// A protocol in which A sends B the message `m`.
std::string with_fields(std::string_view fields, std::string_view types = "") {
  return fmt::format("role A, B; {} message A -> B : m{};", types,
                     fields.empty() ? "" : fmt::format("({})", fields));
}

std::string changing(std::string_view fields, std::string_view steps) {
  return migration(with_fields(fields), steps);
}

std::string new_fields(const std::string& specification) {
  return to_text(lineage_of(specification).versions.back().messages[0].fields);
}

/// The body of `m` on the wire and at its receiver, or the code of its dead letter.
Words journey_in(const std::string& specification, std::string_view body, const Words& speaks) {
  Scenario scenario(specification, speaks);
  scenario.send("A m", body);
  if (!scenario.dead().empty()) return scenario.dead();
  Words bodies;
  for (const Happening& happening : scenario.happenings()) {
    if (happening.kind == Happening::Kind::wire) bodies.emplace_back(happening.payload.body.text());
  }
  bodies.push_back(scenario.bodies().at(0));
  return bodies;
}

/// Also holds it to the law that what `apply` prints behaves like its source.
Words journey(const std::string& specification, std::string_view body, const Words& speaks = {}) {
  Words bodies = journey_in(specification, body, speaks);
  EXPECT_EQ(journey_in(print(lineage_of(specification)), body, speaks), bodies);
  return bodies;
}

/// `code: message` for each finding of `verify`.
Words findings(const std::string& specification) {
  const auto program = program_of(specification);
  const Verdict verdict = verify(*program, *cast_of(*program, {}), {.bound = Bound{}});
  Words found;
  for (const Finding& each : verdict.findings) {
    found.push_back(each.diagnostic.code + ": " + each.diagnostic.message);
  }
  return found;
}

::testing::AssertionResult verifies(const std::string& specification) {
  Words errors = findings(specification);
  std::erase_if(errors, [](const std::string& each) { return each.starts_with("lossy"); });
  if (errors.empty()) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << errors.front() << " in\n" << specification;
}

/// The body goes on the wire as `wire`, and arrives as it was sent; and the migration verifies.
void expect_round_trip(const std::string& specification, const std::string& body,
                       const std::string& wire) {
  EXPECT_THAT(journey(specification, body), ElementsAre(wire, body));
  EXPECT_TRUE(verifies(specification));
}

/// What an expression gives in a chain, or the code of its dead letter.
std::string value_of(std::string_view expression) {
  const std::string steps = fmt::format("add_field(m, .v, value: {});", expression);
  const std::string result = journey(changing("", steps), "{}").front();
  return result.starts_with('{') ? std::string(Json::parse(result)->find("v")->text()) : result;
}

TEST(Procedures, HashAndEncodeText) {
  EXPECT_EQ(value_of(R"(substring(sha256("abc"), 0, 16))"), R"("ba7816bf8f01cfea")");
  EXPECT_EQ(value_of(R"([base64url("a?>~"), base64url("")])"), R"(["YT8-fg",""])");
  // The code challenge of RFC 7636, appendix B.
  EXPECT_EQ(value_of(R"(hex_to_base64url(sha256("dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk")))"),
            R"("E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM")");
  EXPECT_EQ(value_of(R"(hex_to_base64url("abc"))"), "bad-field");
  EXPECT_EQ(value_of("sha256(1)"), "bad-field");
}

TEST(Procedures, ConvertWithoutRespelling) {
  EXPECT_EQ(value_of(R"([string(19.90), string(true), number("18446744073709551617")])"),
            R"(["19.90","true",18446744073709551617])");
  for (const char* bad : {R"(number("1x"))", R"(number(" 1"))", "number(null)", "string([])"}) {
    EXPECT_EQ(value_of(bad), "bad-field") << bad;
  }
}

TEST(Procedures, SubstringCountsCharacters) {
  EXPECT_EQ(
      value_of(R"([substring("héllo", 1, 3), substring("4242", -2, 9), substring("a", 5, 1)])"),
      R"(["éll","42",""])");
  EXPECT_EQ(value_of(R"(substring("a", 0, -1))"), "bad-field");
}

TEST(Procedures, AskTheEngagementAndTheDeployment) {
  EXPECT_EQ(value_of(R"([next("n"), next("n"), next("other")])"), "[1,2,1]");
  EXPECT_EQ(value_of(R"(setting("currency"))"), "missing-setting");
}

TEST(Procedures, AKeyHasOneSpelling) {
  const auto key = [](std::string_view json) { return *table_key(*Json::parse(json)); };
  EXPECT_THAT((Words{key("70.0"), key("7e1"), key("0.50"), key("-0.0"), key(R"("\u0037")")}),
              ElementsAre("70", "70", "0.5", "0", R"("7")"));
}

std::string protocol(std::string_view body) { return fmt::format("protocol P {{ {} }}", body); }

TEST(NamedTypes, AreCheckedAsIfWrittenOut) {
  const std::string named =
      protocol(with_fields("a: [Sum]", "type Sum = Money; type Money = {n: number};"));
  EXPECT_THAT(journey(named, R"({"a":[{"n":"1"}]})"), ElementsAre("bad-field"));
  EXPECT_EQ(new_fields(named), "a: [Sum]");
  EXPECT_EQ(digests_of(lineage_of(named)),
            digests_of(lineage_of(protocol(with_fields("a: [{n: number}]")))));
}

TEST(NamedTypes, MistakesAreReportedOnce) {
  const auto said = [](std::string_view types) {
    return complaints(protocol(with_fields("a: T, b: T", types)));
  };
  EXPECT_EQ(said("type T = {n: nmuber};"),
            "unknown-name: there is no type `nmuber` (did you mean `number`?)\n");
  EXPECT_THAT(said("type T = any; type T = any;"), HasSubstr("duplicate-name"));
  EXPECT_THAT(said("type T = {x: any, x: any};"), HasSubstr("duplicate-name"));
  EXPECT_EQ(said("type T = [U]; type U = {t?: T};"),
            "recursive-type: the type `U` holds itself (write `any` where it recurs)\n");
  EXPECT_THAT(complaints(changing("a: any", "add_field(m, .b, value: 1, type: Mony);")),
              HasSubstr("there is no type `Mony`"));
}

TEST(NamedTypes, ExpansionIsBounded) {
  std::string doubling = "type T0 = any;";
  std::string deepening = doubling;
  for (int i = 1; i <= 200; ++i) {
    if (i <= 40) doubling += fmt::format("type T{0} = {{a: T{1}, b: T{1}}};", i, i - 1);
    deepening += fmt::format("type T{} = [T{}];", i, i - 1);
  }
  EXPECT_THAT(complaints(protocol(with_fields("", doubling))), HasSubstr("would take more than"));
  EXPECT_THAT(complaints(protocol(with_fields("", deepening))), HasSubstr("nested more than"));
}

std::string meaning(std::string_view means) {
  return fmt::format(R"(role A, B; prop p; message A -> B : m(state: "ok" | "no") means {{{}}};)",
                     means);
}

TEST(ConditionalMeanings, ReadOnlyDeclaredFields) {
  EXPECT_EQ(complaints(protocol(meaning(R"(p if has(.state) & .state == "ok")"))), "");
  EXPECT_THAT(complaints(protocol(meaning(R"(q if .state == "ok")"))), HasSubstr("unknown-name"));
  EXPECT_THAT(complaints(protocol(meaning("p if .stat"))), HasSubstr("did you mean `state`?"));
  for (const char* other : {"p if @header", "p if x", "p if now() == 1"}) {
    EXPECT_THAT(complaints(protocol(meaning(other))), HasSubstr("only on the fields")) << other;
  }
  const Words many(65, R"(p if .state == "ok")");
  EXPECT_THAT(complaints(protocol(meaning(fmt::to_string(fmt::join(many, ","))))),
              HasSubstr("more than 64"));
}

TEST(ConditionalMeanings, FollowTheirFields) {
  const std::string old = meaning(R"(p if .state == "ok")");
  const std::string moved = migration(old, R"(map_values(m, .state, {"ok": 1, "no": 0});
      rename_field(m, .state, .result.code); wrap_field(m, ., reply);)");
  EXPECT_THAT(to_text(lineage_of(moved).versions[1].messages[0]),
              HasSubstr("p if .reply.result.code == 1"));
  EXPECT_TRUE(verifies(moved));
  EXPECT_TRUE(refuses(old, R"(remove_field(m, .state, restore: "ok");)", "depends on `.state`"));
  EXPECT_TRUE(refuses(old, R"(map_values(m, .state, {"ok": 1, "no": 1}, back: {"1": "ok"});)",
                      "depends on `.state`"));
}

TEST(DataRefactorings, EachExampleVerifiesAndReadsBack) {
  for (const Refactoring& refactoring : library::data_shelf().refactorings) {
    const std::string example(refactoring.example);
    EXPECT_TRUE(verifies(example));
    const Lineage made = lineage_of(example);
    const Lineage again = lineage_of(print(made));
    EXPECT_TRUE(made.versions == again.versions &&
                made.migrations[0].chains == again.migrations[0].chains)
        << print(made);
  }
}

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

TEST(Verify, FollowsMoreOptionalFieldsThanItCanTryInTurn) {
  Words fields;
  std::string steps;
  for (int i = 0; i < 9; ++i) {
    fields.push_back(fmt::format("f{}?: {{n: number, s: string}}", i));
    steps += fmt::format("convert_field(m, .f{0}.n, forward: -.f{0}.n, back: -.f{0}.n);", i);
  }
  EXPECT_TRUE(verifies(changing(fmt::to_string(fmt::join(fields, ", ")), steps)));
}

TEST(Lossy, IsReportedForStepsAndForPrintedChains) {
  const std::string losing = changing(R"(fax?: string, s: "a" | "b", t: string, w: {v: any})", R"(
      remove_field(m, .fax); map_values(m, .s, {"a": 1, "b": 1}, back: {"1": "a"});
      map_values(m, .t, {"a": 1}, otherwise: 1, back: {"1": "a"}); unwrap_field(m, .w, v);
      close_object(m); add_field(m, .n, value: 1); wrap_field(m, .n, v);)");
  EXPECT_THAT(
      findings(losing),
      ElementsAre("lossy: `m` loses `.fax`", AllOf(HasSubstr("`.s`"), HasSubstr("become 1")),
                  HasSubstr("`.t` that its table does not list"),
                  HasSubstr("undeclared fields of `.w`"), HasSubstr("undeclared fields of `.`")));
  EXPECT_EQ(findings(print(lineage_of(losing))), findings(losing));
}

/// A random message, a body for it, and steps with the steps that undo them.
class Trial {
 public:
  explicit Trial(unsigned seed) : random_(seed) {
    for (int i = 0; i < 4; ++i) add_field(fmt::format("f{}", i));
  }

  std::string fields() const { return fmt::to_string(fmt::join(fields_, ", ")); }
  std::string body() const { return fmt::format(R"({{{}"extra":[1.0, {{}}]}})", members_); }

  std::string steps;
  std::string inverses;

 private:
  std::size_t below(std::size_t count) { return random_() % count; }

  void add_field(const std::string& key) {
    const bool optional = below(2) == 0;
    const bool listed = below(2) == 0;
    const std::string value = Words{"19.90", "-0", "18446744073709551617"}[below(3)];
    const std::string object =
        fmt::format(R"({{"n":{},"s":"{}"}})", value, below(2) == 0 ? "a" : "b");
    const std::string type = R"({n: number, s: "a" | "b"})";
    fields_.push_back(
        fmt::format("{}{}: {}", key, optional ? "?" : "", listed ? "[" + type + "]" : type));
    if (!optional || below(2) == 0) {
      members_ +=
          fmt::format(R"("{}":{},)", key, listed ? "[" + object + ", " + object + "]" : object);
    }
    add_step("." + key + (listed ? "[]" : ""));
  }

  /// `#` stands for the object.
  void add_step(const std::string& object) {
    static const std::vector<std::pair<std::string, std::string>> pairs{
        {"rename_field(m, #.n, #.k);", "rename_field(m, #.k, #.n);"},
        {"rename_field(m, #.n, #.x.y.z);", "rename_field(m, #.x.y.z, #.n);"},
        {"add_field(m, #.k, value: 1);", "remove_field(m, #.k, restore: 1);"},
        {R"(map_values(m, #.s, {"a": "b", "b": 2});)",
         R"(map_values(m, #.s, {"b": "a", "2": "b"});)"},
        {"wrap_field(m, #, w);", "unwrap_field(m, #, w);"},
        {"convert_field(m, #.n, forward: string(#.n), back: number(#.n), type: string);",
         "convert_field(m, #.n, forward: number(#.n), back: string(#.n), type: number);"},
        {"scalar_to_list(m, #.n);",
         "convert_field(m, #.n, forward: #.n[0], back: [#.n], type: number);"}};
    const auto aimed = [&](std::string step) {
      while (step.find('#') != std::string::npos) step.replace(step.find('#'), 1, object);
      return step;
    };
    const auto& [step, inverse] = pairs[below(pairs.size())];
    steps += aimed(step);
    inverses.insert(0, aimed(inverse));
  }

  std::mt19937 random_;
  Words fields_;
  std::string members_;
};

TEST(DataRefactorings, RefuseAnExpressionThatReadsAnUndeclaredField) {
  const std::string before = with_fields("id: string, memo?: string, items: [{memo: string}]");
  for (const char* step : {"convert_field(m, .memo, forward: .mmeo, back: .memo);",
                           "convert_field(m, .memo, forward: .memo, back: upper(.mmeo));",
                           "add_field(m, .note, value: .mmeo);",
                           "add_field(m, .notes, value: [x.mmeo for x in .items]);",
                           "remove_field(m, .id, restore: .mmeo);",
                           "scalar_to_list(m, .memo, back: .mmeo[0]);",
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

TEST(DataRefactorings, AnInverseRestoresTheProtocolAndTheBodies) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    const Trial trial(seed);
    const std::string there = changing(trial.fields(), trial.steps);
    const std::string and_back = changing(trial.fields(), trial.steps + trial.inverses);
    SCOPED_TRACE(and_back);
    EXPECT_EQ(new_fields(and_back), trial.fields());
    EXPECT_THAT(journey(and_back, trial.body()), ElementsAre(trial.body(), trial.body()));
    EXPECT_EQ(journey(there, trial.body()).back(), trial.body());
    EXPECT_TRUE(verifies(there));
  }
}

}  // namespace
}  // namespace reparley::testing
