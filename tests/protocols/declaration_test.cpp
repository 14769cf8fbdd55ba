#include <fmt/core.h>
#include <gmock/gmock.h>

#include "protocols/facts.hpp"
#include "testing/programs.hpp"

namespace reparley {
namespace {

using ::testing::HasSubstr;

Message message_of(std::string_view statement, std::string_view props = "a, b, c") {
  const auto text =
      fmt::format("protocol P {{ role A, B; prop {}; message A -> B : {}; }}", props, statement);
  return testing::lineage_of(text).versions[0].messages[0];
}

Formula formula(std::string_view text) { return message_of(fmt::format("[{}] m", text)).guard; }

std::vector<Field> fields(std::string_view text) {
  return message_of(fmt::format("m({})", text)).fields;
}

std::string fault(std::string_view declared, std::string_view body) {
  const Status status = check_body(fields(declared), *Json::parse(body));
  return status ? "" : status.error().message;
}

TEST(Formula, IsComparedByWhatItSays) {
  EXPECT_EQ(equivalent(formula("a & (b | c)"), formula("c & a | a & b")), true);
  EXPECT_EQ(equivalent(formula("!(a | b)"), formula("!b & !a")), true);
  EXPECT_EQ(equivalent(formula("a | !a"), formula("true")), true);
  EXPECT_EQ(equivalent(formula("a & b"), formula("a")), false);
  EXPECT_EQ(equivalent(formula("a | b & c"), formula("(a | b) & c")), false);
}

TEST(Formula, ALongOneInAnotherOrderNeedsNoSearch) {
  std::string props = "z";
  std::string forwards = "z";
  std::string backwards = "z";
  for (int i = 0; i < 100; ++i) {
    props += fmt::format(", p{0}, q{0}", i);
    forwards += fmt::format(" & (p{0} | q{0})", i);
    backwards += fmt::format(" & (q{0} | p{0})", 99 - i);
  }
  EXPECT_EQ(equivalent(message_of(fmt::format("[{}] m", forwards), props).guard,
                       message_of(fmt::format("[{}] m", backwards), props).guard),
            true);
}

TEST(Fields, DeclaredOnesAreCheckedAndOthersPass) {
  const auto* declared = R"(n: number, memo?: string | null, items: [{via: "a" | "b"}])";
  EXPECT_EQ(fault(declared, R"({"n":1e999,"items":[],"other":1})"), "");
  EXPECT_EQ(fault(declared, R"({"n":1,"memo":null,"items":[{"via":"\u0061"}]})"), "");
  EXPECT_EQ(fault(declared, R"({"items":[]})"), "`.n` is missing");
  EXPECT_THAT(fault(declared, R"({"n":"1","items":[]})"), HasSubstr("`.n` is a string"));
  EXPECT_THAT(fault(declared, R"({"n":1,"items":[{"via":"a"},{"via":"c"}]})"),
              HasSubstr("`.items[1].via`"));
  EXPECT_THAT(fault(declared, "[]"), HasSubstr("not an object"));
  EXPECT_EQ(fault("", "5"), "");
}

TEST(Fields, AreSuppliedOnlyByWhatAlwaysFits) {
  const auto gap = [](auto* needed, auto* given) {
    return find_unsupplied(fields(needed), fields(given)).value_or("");
  };
  EXPECT_EQ(gap("a: string | null, b?: bool, c: any", R"(a: "x" | "y", c: [number])"), "");
  EXPECT_EQ(gap("a: string", "a?: string"), "`.a` may be absent");
  EXPECT_EQ(gap("a: [{b: number}]", "a: [{c: number}]"), "`.a[].b` is not declared");
  EXPECT_EQ(gap("a?: number", "a: any"), "`.a` is `any`, not `number`");
  EXPECT_THAT(gap(R"(a: "x")", "a: string"), HasSubstr("`.a`"));
}

TEST(Facts, MergeToTheLargerCount) {
  Facts earlier;
  earlier.make(3, true);
  earlier.make(3, true);
  earlier.make(1, false);
  Facts later = earlier;
  later.make(3, false);
  EXPECT_EQ(earlier.entries().size(), 1);
  EXPECT_TRUE(earlier.holds(3));
  EXPECT_EQ(merged(earlier, later), later);
  EXPECT_EQ(merged(later, earlier).count(3), 2);
  EXPECT_TRUE(later.includes(earlier));
  EXPECT_FALSE(earlier.includes(later));
}

TEST(Digest, FollowsWhatAProtocolSaysAndNotItsLayout) {
  const auto digest = [](auto* body) {
    return digests_of(testing::lineage_of(fmt::format("protocol P {{ {} }}", body))).front();
  };
  const auto one = digest("role A, B; prop p, q; message A -> B : m(x: any, y: any) means {p, q};");
  EXPECT_EQ(one, digest("role B, A; prop q, p; message A -> B : m(y: any, x: any) means {q, p};"));
  EXPECT_NE(one, digest("role A, B; prop p, q; message A -> B : m(x: any, y: any) means {p};"));
}

// Stored state names these, so a change in how they are computed would lock users out.
TEST(Digest, StaysWhatItWas) {
  EXPECT_THAT(digests_of(testing::lineage_of(testing::pay_via_check())),
              ::testing::ElementsAre("0942b64bc83624c2", "962443b5d47eb088"));
}

}  // namespace
}  // namespace reparley
