#include <fmt/core.h>
#include <gmock/gmock.h>

#include "chain_runtime/launcher/looking.hpp"

namespace reparley::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;

/// Both payers have ordered under one name. The first has paid there, and is late in another.
class LedgerCommand : public ::testing::Test {
 protected:
  LedgerCommand() {
    site.write("p.rp", R"(protocol Shop {
      role Payer, Payee;
      prop order, rush, pay;
      commitment Cpay = C(Payer, Payee, order, pay) within 30d;
                 Crush = C(Payer, Payee, rush, pay) within 1ms;
      message Payer -> Payee : orderMsg means {order, CREATE(Cpay)};
              Payer -> Payee : rushMsg means {rush, CREATE(Crush)};
              Payer -> Payee : payMsg means {pay}; })");
    site.write("deployment.toml", R"(spec = "p.rp"
      party.payer = { role = "Payer", members = 2, agent = "tcp://127.0.0.1:*", chain = "ipc://{name}" }
      party.bob = { role = "Payee", agent = "tcp://127.0.0.1:*", chain = "ipc://bob" })");
    run.emplace(site.command("run", {"--no-verify"}));
    Dealer bob(run->address("bob.agent"));
    const auto say = [&](const std::string& payer, const char* type, const char* conversation) {
      Dealer agent(run->address(payer + ".agent"));
      agent.send(fmt::format(R"({{"type":"{}","conversation":"{}"}})", type, conversation));
      bob.receive();
    };
    say("payer-1", "orderMsg", R"(\"é\")");
    say("payer-1", "payMsg", R"(\"é\")");
    say("payer-2", "orderMsg", R"(\"é\")");
    say("payer-1", "rushMsg", "late");
    expect_soon([&] { return owed({"--violated"}); }, ElementsAre(R"(["payer-1"] violated)"));
  }

  std::vector<std::string> owed(const std::vector<std::string>& options) const {
    std::vector<std::string> debts;
    for (const Json& line : json_lines(site.command("ledger", options))) {
      EXPECT_EQ(json_at(line, "creditor_parties"), R"(["bob"])");
      debts.push_back(json_at(line, "debtor_parties") + " " + text_at(line, "state"));
    }
    return debts;
  }

  Site site;
  std::optional<Running> run;
};

TEST_F(LedgerCommand, ShowsWhoOwesWhomByWhen) {
  const std::string paid = R"(["payer-1"] discharged)";
  const std::string unpaid = R"(["payer-2"] detached)";
  EXPECT_THAT(owed({"--open"}), ElementsAre(unpaid));
  EXPECT_THAT(owed({"--open", "--violated"}), ElementsAre(R"(["payer-1"] violated)", unpaid));
  EXPECT_THAT(owed({"\"é\""}), UnorderedElementsAre(paid, unpaid));
  EXPECT_THAT(owed({"\"é\"~main.payer-2"}), ElementsAre(unpaid));
  EXPECT_THAT(owed({"--party", "payer-2"}), ElementsAre(unpaid));
  EXPECT_THAT(run_process(site.command("ledger", {"--open"})).out,
              ContainsRegex("due\n.* Cpay +Payer \\(payer-2\\) +Payee \\(bob\\) +detached +20..-"));
  EXPECT_THAT(run_process(site.command("ledger", {"lat"})).err, HasSubstr("unknown-conversation"));
  for (const Json& move : json_lines(site.command("trace", {"\"é\"~main.payer-2"})))
    EXPECT_EQ(text_at(move, "engagement"), "main.payer-2");
}

TEST_F(LedgerCommand, ShowsALatePaymentAfterTheViolation) {
  Dealer payer(run->address("payer-1.agent"));
  payer.send(R"({"type":"payMsg","conversation":"late"})");
  expect_soon([&] { return run_process(site.command("ledger", {"late"})).out; },
              HasSubstr("discharged"));
  EXPECT_THAT(run_process(site.command("ledger", {"late"})).out,
              HasSubstr("detached → violated → discharged"));
  EXPECT_THAT(owed({"late"}), ElementsAre(R"(["payer-1"] violated)"));
}

}  // namespace
}  // namespace reparley::testing
