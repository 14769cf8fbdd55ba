#include <fmt/core.h>
#include <gmock/gmock.h>

#include "protocols/notation.hpp"
#include "refactorings/harness.hpp"
#include "testing/programs.hpp"

namespace reparley::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view deal = R"(
    role A, B; prop p, q, r, s; commitment K = C(A, B, p, r);
    message A -> B : [p & !q] m means {q, s}; A -> B : offer means {p, CREATE(K)};)";

std::string guard_after(std::string_view step) {
  return to_text(lineage_of(migration(deal, step)).versions.back().messages.front().guard);
}

TEST(StrengthenGuard, TakesAStrongerGuardAndAddsAnyOther) {
  EXPECT_EQ(guard_after("strengthen_guard(m, r & !q & p);"), "r & !q & p");
  EXPECT_EQ(guard_after("strengthen_guard(m, p & !CANCEL(K));"), "p & !q & !CANCEL(K)");
  EXPECT_EQ(guard_after("strengthen_guard(m, [false]);"), "false");
}

TEST(WeakenGuard, TakesAWeakerGuardAndAddsAnyOther) {
  EXPECT_EQ(guard_after("weaken_guard(m, CLR(q));"), "!q");
  EXPECT_EQ(guard_after("weaken_guard(m, r);"), "p & !q | r");
  EXPECT_EQ(guard_after("weaken_guard(m, true);"), "true");
}

TEST(Guards, Refuse) {
  EXPECT_TRUE(refuses(deal, "strengthen_guard(m, p | r);", "no stronger"));
  EXPECT_TRUE(refuses(deal, "weaken_guard(m, !q & p);", "no weaker"));
  EXPECT_TRUE(refuses(deal, "weaken_guard(m, nonsense);", "`nonsense`"));
  EXPECT_TRUE(refuses(deal, "strengthen_guard(m, K);", "did you mean `CREATE(K)`?"));
  for (const auto* guard : {"p + q", ".p", "make(K)", "CREATE(K, K)", "1"}) {
    EXPECT_THAT(complaints(migration(deal, fmt::format("weaken_guard(m, {});", guard))),
                HasSubstr("bad-step"));
  }
}

TEST(Guards, ThatAreTooIntricateToCompareAreRefused) {
  // Each case of the `a`s leaves another formula of the `b`s.
  std::string propositions = "z";
  std::string any_a = "z";
  std::string pairs = "z";
  for (int i = 0; i < 24; ++i) {
    propositions += fmt::format(", a{0}, b{0}", i);
    any_a += fmt::format(" | a{0} & !a{0}", i);
    pairs += fmt::format(" | a{0} & b{0}", i);
  }
  const auto guarded = [&](const std::string& guard) {
    return fmt::format("role A, B; prop {}; message A -> B : [{}] m;", propositions, guard);
  };
  const std::string roundabout = any_a + " | " + pairs;
  EXPECT_TRUE(refuses(guarded(roundabout), "strengthen_guard(m, " + pairs + ");", "too intricate"));
  EXPECT_THAT(complaints(migration(guarded(roundabout), "") +
                         fmt::format("protocol New {{ {} }}", guarded(pairs))),
              HasSubstr("limit: the two formulas of `m` are too intricate"));
}

TEST(AddProposition, HasMessagesSetAndClearIt) {
  EXPECT_TRUE(derives("role A, B; message A -> B : a; A -> B : b; B -> A : c;",
                      "add_proposition(p, set_by: [a, b], cleared_by: c);",
                      "role A, B; prop p; message A -> B : a means {p}; A -> B : b means {p}; B -> "
                      "A : c means {CLR(p)};",
                      ""));
}

TEST(AddProposition, Refuses) {
  EXPECT_TRUE(refuses(deal, "add_proposition(p);", "already a proposition `p`"));
  EXPECT_TRUE(refuses(deal, "add_proposition(K);", "already a commitment `K`"));
  EXPECT_TRUE(
      refuses(deal, "add_proposition(t, set_by: m, cleared_by: m);", "already acts on `t`"));
}

TEST(RemoveProposition, TakesItOutOfAllMeanings) {
  EXPECT_TRUE(
      derives("role A, B; prop p, q; message A -> B : a means {p, q}; A -> B : b(ok: bool) means "
              "{p if .ok};",
              "remove_proposition(p);",
              "role A, B; prop q; message A -> B : a means {q}; A -> B : b(ok: bool);", ""));
}

TEST(RemoveProposition, Refuses) {
  EXPECT_TRUE(refuses(deal, "remove_proposition(K);", "no proposition `K`"));
  EXPECT_TRUE(refuses(deal, "remove_proposition(q);", "the guard of `m`"));
  EXPECT_TRUE(refuses(deal, "remove_proposition(r);", "the commitment `K`"));
  EXPECT_TRUE(refuses(deal, "map s -> t; remove_proposition(t);", "how the old `s` reads"));
}

TEST(Renames, EndUpInTheMap) {
  const Lineage lineage = lineage_of(migration(
      deal, "rename_proposition(p, t); rename_proposition(t, u); rename_commitment(K, L);"));
  EXPECT_THAT(lineage.migrations.back().mappings,
              ElementsAre(Mapping{{"p"}, {{"u"}}}, Mapping{{"K"}, {{"L"}}}));
  EXPECT_EQ(to_text(lineage.versions.back().commitments.at(0)), "L = C(A, B, u, r)");
  EXPECT_EQ(to_text(lineage.versions.back().messages.at(1)), "A -> B : offer means {u, CREATE(L)}");
}

TEST(Renames, Refuse) {
  EXPECT_TRUE(refuses(deal, "rename_proposition(t, u);", "no proposition `t`"));
  EXPECT_TRUE(refuses(deal, "rename_proposition(p, q);", "already a proposition `q`"));
  EXPECT_TRUE(refuses(deal, "rename_commitment(p, L);", "no commitment `p`"));
  EXPECT_TRUE(refuses(deal, "rename_commitment(K, p);", "already a proposition `p`"));
  EXPECT_THAT(complaints(migration(deal, "rename_proposition(p, t); rename_proposition(q, t);") +
                         "protocol New { role A, B; prop t; }"),
              HasSubstr("already acts on `t`"));
}

TEST(Facts, CanComeFromADeclaredTarget) {
  EXPECT_EQ(complaints(migration(deal, R"(
      rename_proposition(p, t); rename_commitment(K, L); add_proposition(u, set_by: m);
      add_commitment(N, created_by: m); remove_proposition(s);)") +
                       R"(
      protocol New {
        role A, B; prop t, q, r, u; commitment L = C(A, B, t, r); N = C(A, B, u, r);
        message A -> B : [t & !q] m means {q, u, CREATE(N)}; A -> B : offer means {t, CREATE(L)};
      })"),
            "");
}

TEST(AddCommitment, HasMessagesActOnIt) {
  EXPECT_TRUE(
      derives("role A, B; prop p; message A -> B : a; B -> A : b;",
              "add_commitment({K = C(A, B, true, p) within 1d}, created_by: a, released_by: b);",
              R"(role A, B; prop p; commitment K = C(A, B, true, p) within 1d;
                         message A -> B : a means {CREATE(K)}; B -> A : b means {RELEASE(K)};)",
              ""));
}

TEST(AddCommitment, Refuses) {
  EXPECT_TRUE(refuses(deal, "add_commitment({K = C(A, B, p, q)});", "already a commitment `K`"));
  EXPECT_TRUE(refuses(deal, "add_commitment(K);", "already a commitment `K`"));
  EXPECT_TRUE(refuses(deal, "add_commitment(L);", "spell it out"));
  EXPECT_TRUE(refuses(deal, "add_commitment({L = C(A, Z, p, q)});", "no role `Z`"));
  EXPECT_TRUE(refuses(deal, "add_commitment({L = C(A, B, p, t)});", "no proposition `t`"));
  EXPECT_TRUE(refuses(deal, "add_commitment({L = C(A, B, CREATE(N), q)});", "no commitment `N`"));
}

TEST(RemoveCommitment, TakesItOutOfAllMeanings) {
  EXPECT_TRUE(
      derives("role A, B; prop p; commitment K = C(A, B, true, p); message A -> B : a means "
              "{CREATE(K), p};",
              "remove_commitment(K);", "role A, B; prop p; message A -> B : a means {p};", ""));
  EXPECT_TRUE(
      refuses(deal, "strengthen_guard(m, CREATE(K)); remove_commitment(K);", "the guard of `m`"));
}

TEST(AddDeadline, OnlyEverShortensTheTime) {
  EXPECT_TRUE(derives("role A, B; commitment K = C(A, B, true, false);",
                      "add_deadline(K, 2d); add_deadline(K, 1d);",
                      "role A, B; commitment K = C(A, B, true, false) within 1d;", ""));
  EXPECT_TRUE(refuses(deal, "add_deadline(K, 1d); add_deadline(K, 24h);", "already due within 1d"));
}

}  // namespace
}  // namespace reparley::testing
