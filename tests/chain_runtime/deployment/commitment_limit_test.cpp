#include <fmt/core.h>

#include "chain_runtime/deployment/deployment_file.hpp"

namespace reparley {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class MayCommit : public DeploymentFile {
 protected:
  std::string limit(const std::string& party, std::string_view lines) {
    const std::string head = fmt::format("[party.{}]", party);
    return host(party, with(head, fmt::format("{}\n{}", head, lines)));
  }

  /// What `a`, which accepts nothing new, says to a second version with this commitment.
  std::string after_change_to(std::string_view commitment, std::string_view mappings = "") {
    constexpr std::string_view protocol = R"(protocol {} {{
      role A, B, D; prop p, q, r; commitment {};
      message A -> B : m means {{p, CREATE(Cx)}}; A -> D : n means {{q, r}}; }})";
    program = testing::program_of(
        fmt::format(protocol, "One", "Cx = C(A, B, p & r, q) within 30d") +
        fmt::format(protocol, "Two", commitment) +
        fmt::format("migration M from One to Two {{ {} chain A {{}} }}", mappings));
    return host("a", R"(spec = "x"
[party]
a = { role = "A", agent = "ipc://0", chain = "ipc://1", may_commit = [] }
b = { role = "B", chain = "ipc://2" }
d = { role = "D", chain = "ipc://3" })");
  }
};

TEST_F(MayCommit, RefusesADebtThatAnotherCreatesAndGivesTheEntry) {
  const std::string entry = R"-("Credeem = C(Payee, Bank, deposit & check, redeem)")-";
  EXPECT_EQ(limit("bob", ""), "");
  EXPECT_THAT(limit("bob", "may_commit = []"),
              AllOf(HasSubstr("error[over-committed]: PayViaCheck would commit `bob` to `Credeem`"),
                    HasSubstr("|     Credeem = C(Payee"), HasSubstr("add " + entry),
                    Not(HasSubstr("Cbank"))));
  EXPECT_EQ(limit("bob", "may_commit = [" + entry + "]"), "");
}

TEST_F(MayCommit, TakesANameOrPinsTheTerms) {
  EXPECT_EQ(limit("bob", "may_commit = ['Credeem']"), "");
  EXPECT_EQ(limit("bob", "may_commit = [' Credeem=C(Payee,Bank,\tdeposit ∧ check,redeem);']"), "");
  for (const auto* entry : {"Credeem = C(Payee, Bank, deposit, redeem)", "Cbank", "credeem",
                            "Credeem = C(Payee, Bank, deposit & check, redeem) within 1d"}) {
    EXPECT_THAT(limit("bob", fmt::format("may_commit = ['{}']", entry)),
                HasSubstr("over-committed"));
  }
  EXPECT_THAT(limit("bob", "may_commit = 'Credeem'"), HasSubstr("error[bad-value]"));
}

TEST_F(MayCommit, StartsFromWhatTheAgentSpeaks) {
  EXPECT_EQ(limit("bob", "may_commit = []\nspeaks = 'PayViaCheck'"), "");
  EXPECT_THAT(limit("bank", "may_commit = []"), HasSubstr("would commit `bank` to `Cbank`"));
}

TEST_F(MayCommit, FollowsARoleThroughANewName) {
  program = testing::program_of(testing::pay_via_check() +
                                "migration M from PayViaCheck to Later { map_role(Payee, Shop); }");
  EXPECT_EQ(limit("bob", "may_commit = ['Credeem = C(Payee, Bank, deposit & check, redeem)']"), "");
}

TEST_F(MayCommit, RefusesOtherTermsUnderAnOldName) {
  EXPECT_EQ(after_change_to("Cx = C(A, B, r & p, q) within 30d"), "");
  for (const auto* terms : {"C(A, D, p & r, q) within 30d", "C(A, B, p, q) within 30d",
                            "C(A, B, p & r, q & r) within 30d", "C(A, B, p & r, q) within 1d",
                            "C({A, D}, B, p & r, q) within 30d"}) {
    EXPECT_THAT(after_change_to(fmt::format("Cx = {}", terms)), HasSubstr("over-committed"));
  }
  EXPECT_THAT(after_change_to("Cx = C(A, B, p & r, q) within 30d", "map p -> q, q -> p;"),
              HasSubstr("over-committed"));
}

}  // namespace
}  // namespace reparley
