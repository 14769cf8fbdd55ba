#include <fmt/core.h>
#include <gmock/gmock.h>

#include "dsl/printer.hpp"
#include "testing/programs.hpp"
#include "testing/scenario.hpp"
#include "verification/renaming.hpp"
#include "verification/verifier.hpp"

namespace reparley::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct Verified {
  explicit Verified(const std::string& text, const Words& speaks = {})
      : program(program_of(text)), verdict(verify(*program, *cast_of(*program, speaks))) {}

  Words codes(Severity severity = Severity::error) const {
    Words found;
    for (const Finding& each : verdict.findings) {
      if (each.diagnostic.severity == severity) found.push_back(each.diagnostic.code);
    }
    return found;
  }

  std::string said() const { return render(verdict.findings.at(0).diagnostic); }

  std::unique_ptr<const Program> program;
  Verdict verdict;
};

std::string replaced(std::string text, std::string_view old, std::string_view by) {
  return text.replace(text.find(old), old.size(), by);
}

std::string by_hand(std::string_view old, std::string_view next, std::string_view chains) {
  return fmt::format(
      "protocol Old {{ role A, B; {} }}\nprotocol New {{ role A, B; {} }}\n"
      "migration M from Old to New {{\n{}\n}}",
      old, next, chains);
}

std::string same_but_for(std::string_view body, std::string_view chains) {
  return by_hand(body, body, chains);
}

TEST(PayViaCheck, HoldsAtEveryDefaultBoundWithOneWarning) {
  const Verified result(pay_via_check());
  EXPECT_EQ(result.verdict.kind, Verdict::Kind::verified);
  EXPECT_EQ(result.verdict.covered.back().bound, (Bound{2, 2}));
  EXPECT_EQ(result.codes(Severity::warning), Words{"created-by-other"});
  EXPECT_FALSE(only_renames(*result.program));
}

TEST(PayViaCheck, DeletingAnyInterceptorIsCaught) {
  const Lineage whole = lineage_of(pay_via_check());
  int deleted = 0;
  for (std::size_t chain = 0; chain < whole.migrations[0].chains.size(); ++chain) {
    for (std::ptrdiff_t i = 0; i < std::ssize(whole.migrations[0].chains[chain].interceptors);
         ++i) {
      Lineage maimed = whole;
      auto& interceptors = maimed.migrations[0].chains[chain].interceptors;
      interceptors.erase(interceptors.begin() + i);
      EXPECT_THAT(Verified(print(maimed)).codes(), ::testing::Not(IsEmpty())) << print(maimed);
      ++deleted;
    }
  }
  EXPECT_EQ(deleted, 11);
}

TEST(PayViaCheck, ThePapersFaultsAreFound) {
  const Verified never_set(replaced(pay_via_check(), "{acct, CREATE", "{CREATE"));
  EXPECT_EQ(never_set.codes(), Words{"guard-violated"});
  EXPECT_THAT(never_set.said(),
              AllOf(HasSubstr("[acct] chooseMsg"), HasSubstr("no message means `acct`")));
  EXPECT_THAT(never_set.codes(Severity::warning), Contains("dead-message"));
  EXPECT_EQ(
      Verified(replaced(pay_via_check(), "choose, deposit & check)", "deposit & choose, check)"))
          .codes(),
      Words{"commitment-weakened"});
}

TEST(PayViaCheck, ARelayThatWaitsForAnUpgradedAgentIsNotAtRest) {
  EXPECT_THAT(Verified(pay_via_check(), {"Payee=PayViaCheck"}).codes(), IsEmpty());
  EXPECT_THAT(Verified(pay_via_check(), {"Payer=PayViaCheck"}).codes(), IsEmpty());
}

TEST(PayViaCheck, ABankWithAnAgentMayPayTwice) {
  const Verified result(pay_via_check(), {"Bank=PayViaCheck"});
  EXPECT_EQ(result.codes(), Words{"not-delivered"});
  EXPECT_EQ(result.verdict.failed_at, (Bound{1, 2}));
  EXPECT_THAT(result.said(), HasSubstr("more often"));
}

TEST(UnexpectedMessage, OvertakingIsBlamedOnTheStepThatAllowsIt) {
  const std::string text = R"(protocol P { role A, B; prop bidden;
      message A -> B : [!bidden] bid means {bidden}; A -> B : [bidden] withdraw; }
      migration M from P to Q { add_role(X);
        add_middleman(bid, lodge, relay); })";
  const Verified result(text);
  EXPECT_EQ(result.codes(), Words{"unexpected-message"});
  EXPECT_THAT(result.said(),
              AllOf(HasSubstr("`withdraw` has overtaken `bid`"), HasSubstr("add_middleman(bid")));
  EXPECT_EQ(result.verdict.findings[0].counterexample->story.size(), 6);
  EXPECT_THAT(Verified(replaced(text, "[bidden] withdraw", "withdraw")).codes(), IsEmpty());
}

TEST(UnexpectedMessage, IsAlsoOneThatTheAgentsVersionLacks) {
  EXPECT_EQ(Verified(by_hand("message A -> B : m;", "message A -> B : n;",
                             "chain A { on snd m do snd n; }"))
                .codes(),
            Words{"unexpected-message"});
}

TEST(NotDelivered, IsALossADoubleOrAnInitThatNeverEnds) {
  const auto said = [](auto* chains) {
    return Verified(same_but_for("message A -> B : m;", chains)).said();
  };
  EXPECT_THAT(said("chain B { on rcv m do {} }"),
              AllOf(HasSubstr("[not-delivered]"), HasSubstr("ends at `B`"), HasSubstr("on rcv m")));
  EXPECT_THAT(said("chain A { on snd m do { snd m; snd m; } }"), HasSubstr("more often"));
  EXPECT_THAT(said("chain A { on rcv init do {} }"), HasSubstr("`init` never reaches"));
}

TEST(NotDelivered, AMessageKeptForAnotherIsLostOnlyIfThatCannotCome) {
  const auto* held = R"(chain A {
      on snd m if !(seen ?? false) do keep early;
      on snd n if kept("early") > 0 do { take early as first; snd n; snd m with { . = first; }; }
      on snd n do { set seen = true; snd n; } })";
  const auto* body = "prop p, q; message A -> B : [!p] m means {p}; A -> B : [{}] n means {q};";
  const auto with_guard = [&](auto* guard) {
    return Verified(by_hand(replaced(body, "{}", guard), "message A -> B : m; A -> B : n;", held))
        .codes();
  };
  EXPECT_THAT(with_guard("!q"), IsEmpty());
  EXPECT_THAT(with_guard("!q & !p"), Contains("not-delivered"));
}

TEST(NotDelivered, TheChainWhereTheCountGoesWrongIsBlamed) {
  const auto said = [](auto* line) {
    return Verified(
               by_hand("message A -> B : m;", "message A -> B : n;",
                       fmt::format("chain A {{ {} }}\nchain B {{ on rcv n do rcv m; }}", line)))
        .said();
  };
  EXPECT_THAT(said("on snd m if done do {} on snd m do { set done = true; snd n; }"),
              HasSubstr("ends at `A`"));
  EXPECT_THAT(said("on snd m do { snd n; snd n; }"),
              AllOf(HasSubstr("more often"), HasSubstr("chain A")));
}

TEST(NotDelivered, AnOldPartysChainIsJudgedThoughItsPartnerHasUpgraded) {
  const auto codes = [](auto* chains, auto* upgraded) {
    return Verified(by_hand("message A -> B : m;", "message A -> B : n;", chains), {upgraded})
        .codes();
  };
  const auto* loses_at_b = "chain A { on snd m do snd n; } chain B { on rcv n do {} }";
  EXPECT_EQ(codes(loses_at_b, "A=New"), Words{"not-delivered"});
  EXPECT_THAT(codes(loses_at_b, "B=New"), IsEmpty());
  EXPECT_EQ(
      codes("chain A { on snd m do { snd n; snd n; } } chain B { on rcv n do rcv m; }", "B=New"),
      Words{"not-delivered"});
  EXPECT_THAT(codes("chain A { on snd m do snd n; }", "B=New"), IsEmpty());
}

TEST(Reordered, IsOvertakingWhereOrderMatters) {
  const std::string text = R"(protocol P { role A, B; prop on, other;
      message A -> B : up means {on}; A -> B : down means {CLR(on)}; }
      migration M from P to Q { add_role(X); add_middleman(up, a, b); })";
  EXPECT_EQ(Verified(text).codes(), Words{"reordered"});
  EXPECT_THAT(Verified(replaced(text, "CLR(on)", "CLR(other)")).codes(), IsEmpty());
}

TEST(MeaningChanged, IsAnOldPropositionThatItsNewFormDoesNotFollow) {
  const auto* old = "prop paid; message A -> B : ask; A -> B : pay means {paid};";
  EXPECT_EQ(
      Verified(by_hand(old,
                       "prop paid; message A -> B : ask means {paid}; A -> B : pay means {paid};",
                       "chain A {}"))
          .codes(),
      Words{"meaning-changed"});
  EXPECT_THAT(Verified(by_hand(old, "prop x, y; message A -> B : ask; A -> B : pay means {x};",
                               "map paid -> x & y; chain A {}"))
                  .said(),
              HasSubstr("read as `x` and `y` it is false"));
}

Words after_new_terms(std::string_view terms, std::string_view creations = "CREATE(K)") {
  constexpr std::string_view body = "prop a, b, c; commitment {}; message A -> B : m means {{{}}};";
  return Verified(by_hand(fmt::format(body, "K = C(A, B, a, b)", "CREATE(K)"),
                          fmt::format(body, terms, creations), "chain A {}"))
      .codes();
}

TEST(CommitmentWeakened, UnlessLiveCommitmentsLeadToTheOldConsequent) {
  EXPECT_THAT(after_new_terms("K = C(A, B, a | c, b & c)"), IsEmpty());
  EXPECT_THAT(after_new_terms("K = C(A, B, a & !c, b)"), IsEmpty());
  EXPECT_THAT(after_new_terms("K = C(A, B, a, c); L = C(A, B, c, b)", "CREATE(K), CREATE(L)"),
              IsEmpty());
  for (const auto* terms : {"K = C(A, B, a & c, b)", "K = C(A, B, a, b | c)", "K = C(B, A, a, b)",
                            "K = C({A, B}, B, a, b)", "K = C(A, B, a, c); L = C(A, B, c, b)"}) {
    EXPECT_EQ(after_new_terms(terms), Words{"commitment-weakened"}) << terms;
  }
  EXPECT_EQ(after_new_terms("K = C(A, B, a, b)", ""), Words{"commitment-weakened"});
  EXPECT_EQ(after_new_terms("L = C(A, B, a, b)", "CREATE(L)"), Words{"commitment-weakened"});
}

Words with_fields(std::string_view old, std::string_view next, std::string_view lines) {
  return Verified(by_hand(fmt::format("message A -> B : m({});", old),
                          fmt::format("message A -> B : m({});", next),
                          fmt::format("chain A {{ {} }}", lines)))
      .codes();
}

TEST(MissingField, IsARequiredFieldThatSomeLegalBodyCannotSupply) {
  EXPECT_EQ(with_fields("", "n: number", ""), Words{"missing-field"});
  EXPECT_EQ(with_fields("k?: number", "n: number", "on snd m do snd m with { .n = .k; };"),
            Words{"missing-field"});
  EXPECT_EQ(with_fields("n: number", "", "on snd m do snd m with { del .n; };"),
            Words{"missing-field"});
  EXPECT_THAT(with_fields("k?: number", "n: number", "on snd m do snd m with { .n = .k ?? 0; };"),
              IsEmpty());
  EXPECT_THAT(with_fields("", "n: number", "on snd m if !has(.n) do snd m with { .n = 0; };"),
              IsEmpty());
}

TEST(MissingField, IsSoughtInsideListsUnionsAndOptionalObjects) {
  for (const std::string shape : {"p: [{@: string}]", "p: {@: string} | null", "p?: {@: string}"}) {
    EXPECT_THAT(with_fields(replaced(shape, "@", "a"), replaced(shape, "@", "a"), ""), IsEmpty())
        << shape;
    EXPECT_EQ(with_fields(replaced(shape, "@", "a"), replaced(shape, "@", "b"), ""),
              Words{"missing-field"})
        << shape;
  }
  EXPECT_THAT(
      with_fields("p: [{a: any}]", "p: [{b: any}]", "on snd m do snd m with { .p[].b = .p[].a; };"),
      IsEmpty());
  EXPECT_THAT(with_fields("p: {a: any, b: any} | {a: any}", "a: any",
                          "on snd m do snd m with { .a = .p.a; };"),
              IsEmpty());
  EXPECT_THAT(with_fields("", "a: any",
                          "on snd m if has(@a) do snd m with { .a = @a; }; on snd m if !has(.a) do "
                          "snd m with { .a = 0; };"),
              IsEmpty());
}

TEST(Data, LegalBodiesThatMustFailAreFound) {
  EXPECT_EQ(with_fields("n: number", "n: string", ""), Words{"bad-field"});
  EXPECT_EQ(with_fields(R"(n: "EUR" | "USD")", R"(n: "EUR")", ""), Words{"bad-field"});
  EXPECT_EQ(with_fields("n: string", "", "on snd m if .n > 5 do snd m;"), Words{"bad-field"});
  EXPECT_EQ(with_fields("n: number", "", "on snd m if .n do snd m;"), Words{"bad-field"});
  EXPECT_EQ(
      with_fields("n: number, fee?: number", "", "on snd m do snd m with { .n = .n + .fee; };"),
      Words{"bad-field"});
  EXPECT_THAT(with_fields("n: number, fee?: number", "",
                          "on snd m do snd m with { .n = .n / 3 + (.fee ?? 0); };"),
              IsEmpty());
}

TEST(Data, ConditionsGoBothWaysUnlessConstantsOrDeclarationsDecideThem) {
  EXPECT_EQ(with_fields("n: number", "", R"(on snd m if .n > 5 do error "big";)"),
            Words{"error-reached"});
  EXPECT_THAT(
      with_fields("", "",
                  R"(on snd m do snd m with { .n = 1; }; on snd m if .n > 5 do error "big";)"),
      IsEmpty());
  EXPECT_THAT(with_fields(R"(via: "a" | "b")", "",
                          R"(on snd m if .via != "a" & .via != "b" do error "no";)"),
              IsEmpty());
  EXPECT_THAT(with_fields("n: any", "", "on snd m do snd m with { .n = .n / 0; };"), IsEmpty());
  EXPECT_EQ(with_fields("", "n: number", R"(on snd m do snd m with { .n = "one"; };)"),
            Words{"bad-field"});
  EXPECT_EQ(with_fields("", "", "kill snd m;"), Words{"kill-reached"});
}

TEST(Loop, IsShownAsOneTurnOfTheCircle) {
  const auto* body = "message A -> B : ping; B -> A : pong; A -> B : other;";
  for (const auto* answer : {"snd ping;", "{ snd ping; snd ping; }"}) {
    const Verified result(same_but_for(
        body, fmt::format("chain A {{ on rcv pong do {} }} chain B {{ on rcv ping do snd pong; }}",
                          answer)));
    EXPECT_EQ(result.codes(), Words{"loop"});
    EXPECT_LT(result.verdict.findings[0].counterexample->story.size(), 12);
  }
}

TEST(Loop, ARetryThatCountsIsNone) {
  EXPECT_THAT(Verified(by_hand("message A -> B : m;",
                               "message A -> B : m; A -> B : ping; B -> A : pong;", R"(
      chain A { on snd m do snd ping with { .tries = 0; };
                on rcv pong do snd m; on rcv pong if .tries < 5 do snd ping with { .tries = .tries + 1; }; }
      chain B { on rcv ping do snd pong; })"))
                  .codes(),
              IsEmpty());
}

TEST(Timers, FireAtAnyTime) {
  const auto* body = "prop p, q; message A -> B : [!p] m means {p}; A -> B : [p & !q] n means {q};";
  const auto* bare = "message A -> B : m; A -> B : n;";
  const auto delaying = [&](auto* message) {
    return Verified(
               by_hand(body, bare,
                       fmt::format(
                           "chain A {{ on snd {0} do start t after 1s; on timeout t do snd {0}; }}",
                           message)))
        .codes();
  };
  EXPECT_THAT(delaying("n"), IsEmpty());
  EXPECT_EQ(delaying("m"), Words{"unexpected-message"});
}

TEST(NotDelivered, IsNotWhatAChainAbsorbs) {
  EXPECT_THAT(
      Verified(same_but_for("message A -> B : m;", "chain A { on snd m if .quiet do absorb; }"))
          .codes(),
      IsEmpty());
  EXPECT_THAT(Verified(same_but_for("message A -> B : m; B -> A : r;",
                                    "chain A { on snd m do { absorb; rcv r; } }"))
                  .codes(),
              IsEmpty());
}

TEST(NotDelivered, IsNotAMessageWhoseRelayIsAbsorbed) {
  EXPECT_THAT(Verified(R"(protocol P { role A, B; message A -> B : pay; }
      migration M from P to Q { add_message({A -> B : ask}, on: pay); }
      migration N from Q to R { remove_message(ask); })")
                  .codes(),
              IsEmpty());
}

TEST(Undertakings, NarrowWhatAnAgentSendsAndWidenWhatItExpects) {
  const auto* body = "prop p, q; message A -> B : [!p] m means {p}; A -> B : [p] n;";
  const auto with_terms = [&](auto* terms) {
    return Verified(same_but_for(
                        body,
                        fmt::format(
                            "chain B {{ on timeout t do rcv m; on rcv m do start t after 1s; }} {}",
                            terms)))
        .codes();
  };
  EXPECT_EQ(with_terms(""), Words{"unexpected-message"});
  EXPECT_THAT(with_terms("agent A { sends n only [false]; }"), IsEmpty());
  EXPECT_THAT(with_terms("agent B { takes n when [true]; }"), IsEmpty());
}

TEST(ConditionalMeanings, AreFollowedForEachDeclaredAlternative) {
  const auto with_value = [](auto* value) {
    constexpr std::string_view body =
        R"(prop paid; message A -> B : m(s: "ok" | "no") means {{paid if .s == "{}"}};)";
    return Verified(by_hand(fmt::format(body, "ok"), fmt::format(body, value), "chain A {}"))
        .codes();
  };
  EXPECT_THAT(with_value("ok"), IsEmpty());
  EXPECT_EQ(with_value("no"), Words{"meaning-changed"});
}

TEST(Warnings, AMessageThatIsGivenUpIsNotDead) {
  EXPECT_THAT(Verified(R"(protocol P { role A, B; message A -> B : m; A -> B : other; }
      migration M from P to Q { rename_message(m, n); }
      migration N from Q to R { push_kill(m); propagate_kill(m); })")
                  .codes(Severity::warning),
              IsEmpty());
}

TEST(Warnings, AMergeSaysThatItDropsUndeclaredFields) {
  EXPECT_EQ(Verified(R"(protocol P { role A, B; prop p, q;
      message A -> B : [!p] m(a: any) means {p}; A -> B : [p & !q] n(b: any) means {q}; }
      migration M from P to Q { merge_message(m, n, both); })")
                .codes(Severity::warning),
            Words{"lossy"});
}

TEST(Warnings, AProtocolAloneHasThemToo) {
  const auto warnings = [](auto* messages) {
    const Verified result(
        fmt::format("protocol P {{ role A, B, C; prop p, q; message {} }}", messages));
    EXPECT_EQ(result.verdict.kind, Verdict::Kind::verified);
    return result.codes(Severity::warning);
  };
  EXPECT_THAT(warnings("A -> B : [!p] m means {p}; B -> A : [p] n;"), IsEmpty());
  EXPECT_EQ(warnings("A -> B : m means {p}; B -> A : [!p] n;"), Words{"race"});
  EXPECT_EQ(warnings("A -> B : [q] m means {q};"), Words{"dead-message"});
  EXPECT_EQ(warnings("A -> B : m means {p}; C -> A : [p] n;"), Words{"dead-message"});
}

}  // namespace
}  // namespace reparley::testing
