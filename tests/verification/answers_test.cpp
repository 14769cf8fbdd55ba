// The answers that agents leave to their chains.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "testing/programs.hpp"
#include "testing/scenario.hpp"
#include "verification/renaming.hpp"
#include "verification/verifier.hpp"

namespace reparley::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::unique_ptr<const Program> leaving(std::string_view steps) {
  return program_of(fmt::format(R"(
      protocol Old {{ role A, B; prop p, q; message
        A -> B : order(id: number, hint?: number); B -> A : ack(id: number);
        B -> A : [!p] once(id: number) means {{p}}; A -> B : other means {{q}}; }}
      migration M from Old to New {{ {} }})",
                                steps));
}

Words errors_in_answers(std::string_view steps, const Words& speaks = {}) {
  const auto program = leaving(steps);
  const Verdict verdict = verify(*program, *cast_of(*program, speaks), {.bound = Bound{}});
  Words codes;
  for (const Finding& each : verdict.findings) {
    if (each.diagnostic.severity == Severity::error) codes.push_back(each.diagnostic.code);
  }
  EXPECT_EQ(verdict.kind, codes.empty() ? Verdict::Kind::verified : Verdict::Kind::failed);
  return codes;
}

std::string acknowledging(std::string_view edits) {
  return fmt::format("externalize_reaction(B, {{on rcv order do snd ack with {{ {} }}}});", edits);
}

TEST(LeftAnswers, MustFitForEveryLegalQuestion) {
  EXPECT_THAT(errors_in_answers(acknowledging(". = {id: .hint ?? .id + 1};")), IsEmpty());
  for (const char* edits : {". = {id: .idd};", ".id = .hint;", "del .id;"}) {
    EXPECT_THAT(errors_in_answers(acknowledging(edits)), ElementsAre("missing-field")) << edits;
  }
  EXPECT_THAT(errors_in_answers(acknowledging(R"(.id = "a";)")), ElementsAre("bad-field"));
}

TEST(LeftAnswers, AreVerifiedBeforeARunUnlessTheAgentHasUpgraded) {
  EXPECT_FALSE(only_renames(*leaving(acknowledging("del .id;"))));
  EXPECT_THAT(errors_in_answers(acknowledging("del .id;"), {"B=New"}), IsEmpty());
}

TEST(LeftAnswers, DoNotKeepTheAgentsWord) {
  const std::string answer = acknowledging(".id = 1;");
  const std::string promise = "narrow_send(ack, q);";
  EXPECT_THAT(errors_in_answers(answer + promise), ElementsAre("guard-violated"));
  EXPECT_THAT(errors_in_answers(promise + answer), ElementsAre("guard-violated"));
}

TEST(LeftAnswers, MustNotAnswerOneAnotherWithoutEnd) {
  const auto circle = [](std::string_view reply) {
    return fmt::format(R"(externalize_reaction(B, {{on rcv order do snd {0}}});
        externalize_reaction(A, {{on rcv {0} do snd order with {{ del .hint; }}}});)",
                       reply);
  };
  EXPECT_THAT(errors_in_answers(circle("ack")), ElementsAre("loop"));
  EXPECT_THAT(errors_in_answers(circle("once")), IsEmpty());
}

}  // namespace
}  // namespace reparley::testing
