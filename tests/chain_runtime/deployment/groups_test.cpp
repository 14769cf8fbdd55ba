#include <fmt/core.h>

#include "chain_runtime/deployment/deployment_file.hpp"

namespace reparley {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

using Groups = DeploymentFile;

/// Ends inside the table of the group `payer`.
std::string payers(std::string_view members, std::string_view more = "",
                   std::string_view chain = "tcp://127.0.0.1:*") {
  return fmt::format("{}[party.payer]\nrole = 'Payer'\nmembers = {}\nchain = '{}'\n{}\n",
                     usual.substr(0, usual.find("[party.alice]")), members, chain, more);
}

constexpr std::string_view pay_each =
    "[engagement.pay]\nPayer = 'payer'\nBank = 'bank'\nPayee = 'bob'\n";

TEST_F(Groups, KeepTheirNamesAsTheyGrow) {
  ASSERT_EQ(read(payers("2")), "");
  EXPECT_THAT(names_in(*members), ElementsAre("bob", "bank", "payer-1", "payer-2"));
  EXPECT_THAT(names_in((*members)[1].engagements), ElementsAre("main.payer-1", "main.payer-2"));
  ASSERT_EQ(read(payers("1")), "");
  EXPECT_THAT(names_in((*members)[1].engagements), ElementsAre("main.payer-1"));
  ASSERT_EQ(read(payers("['zoë', 'ann']", pay_each)), "");
  EXPECT_THAT(names_in((*members)[1].engagements), ElementsAre("pay.zoë", "pay.ann"));
  EXPECT_THAT(names_in(members->back().engagements), ElementsAre("pay.ann"));
  EXPECT_THAT(members->back().peers, ElementsAre("bank", "bob"));
}

TEST_F(Groups, GiveEachMemberItsOwnAddressesAndVariables) {
  ASSERT_EQ(read(payers("3",
                        "agent = 'ipc://{name}.agent'\ncommand = ['echo', '{name}']\n"
                        "values.account = { env = 'ACCOUNT_{name}' }",
                        "tcp://127.0.0.1:7200-7202")),
            "");
  const Deployment::Party& last = deployment->parties.back();
  EXPECT_EQ(last.chain.listen.text, "tcp://127.0.0.1:7202");
  EXPECT_EQ(last.agent->path(), folder.path_of("payer-3.agent"));
  EXPECT_EQ(last.values.front().variable->text, "ACCOUNT_PAYER_3");
  EXPECT_THAT(last.command, ElementsAre("echo", "{name}"));
}

TEST_F(Groups, MayFillADeployment) {
  ASSERT_EQ(read(payers(std::to_string(most_parties - 2))), "");
  EXPECT_EQ((*members)[1].peers.size(), most_parties - 1);
}

TEST_F(Groups, HaveEachMistakeReportedOnce) {
  const std::string agent = "agent = 'tcp://127.0.0.1:*'\n";
  const std::string shop = "[party.shop]\nrole = 'Payee'\nmembers = 2\nchain = 'ipc://{name}'\n";
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {payers("0"), "`members` takes a whole number"},
      {payers("[]"), "`members` takes a count, or names"},
      {payers("'many'"), "`members` takes a count, or names"},
      {payers("9999"), "at most 10000 parties"},
      {payers("['ann', '../ben']"), "error[bad-name]"},
      {payers("['ann', 'ann']"), "`ann` names more than one"},
      {payers("['payer']"), "`payer` names more than one"},
      {payers("9", "", "tcp://127.0.0.1:7200"), "every member would have"},
      {payers("9", "", "tcp://127.0.0.1:7200-7202"), "enough for only 3 members"},
      {payers("9", "", "tcp://127.0.0.1:7100-7199"), "7102 is given on line 5 too"},
      {payers("9", agent + "speaks = 'Pya'"), "error[unknown-version]"},
      {payers("9", "key = { file = 'keys/{name}.pub' }")
           .substr(usual.find("[party.alice]"))
           .insert(0, "spec = 'x'\n"),
       "keys/payer-1.pub"},
      {payers("9", shop + "[engagement.pay]\nPayer = 'payer'\nBank = 'bank'\nPayee = 'shop'"),
       "has the groups `payer` and `shop`"},
      {payers("9",
              std::string(pay_each) +
                  "[engagement.'pay.payer-2']\nPayer = 'payer-1'\nBank = 'bank'\nPayee = 'bob'"),
       "two engagements are called `pay.payer-2`"},
  };
  for (const auto& [text, complaint] : mistakes) {
    const std::string report = read(text);
    EXPECT_THAT(report, HasSubstr(complaint));
    EXPECT_EQ(report.find(complaint), report.rfind(complaint)) << report;
    EXPECT_FALSE(members) << complaint;
  }
}

TEST_F(DeploymentFile, RefusesAnAlsoThatCannotBe) {
  const auto behind = [](std::string_view names, std::string_view also) {
    std::string text = payers(names, "agent = 'tcp://127.0.0.1:*'");
    return text.insert(text.find("[party.bank]"),
                       fmt::format("command = ['x']\nalso = {}\n", also));
  };
  EXPECT_EQ(read(behind("2", "['payer']")), "");
  EXPECT_THAT(read(plus("also = ['bob']")), HasSubstr("has `also` but no command"));
  EXPECT_THAT(read(behind("2", "['payre']")), HasSubstr("there is no party `payre`"));
  EXPECT_THAT(read(behind("2", "['bank']")), HasSubstr("`bank` has no `agent` address"));
  EXPECT_THAT(read(behind("2", "['bob']")), HasSubstr("`bob` has a `command` of its own"));
  EXPECT_THAT(read(behind("2", "['payer', 'payer-1']")), HasSubstr("given an agent twice"));
  EXPECT_THAT(read(behind("['a-b', 'A.b']", "['payer']")), HasSubstr("`REPARLEY_AGENT_A_B` would"));
  EXPECT_THAT(read(behind("['secret']", "['payer']")), HasSubstr("`REPARLEY_AGENT_SECRET` would"));
}

}  // namespace
}  // namespace reparley
