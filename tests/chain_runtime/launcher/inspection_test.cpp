#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <sstream>

#include "chain_runtime/launcher/site.hpp"

namespace reparley::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;

/// Alice has paid in c1, and has been refused in c2.
class Inspection : public ::testing::Test {
 protected:
  Inspection() {
    Dealer alice(run.address("alice.agent"));
    Dealer bob(run.address("bob.agent"));
    alice.send(R"({"type":"promiseMsg","conversation":"c1"})");
    bob.receive();
    alice.send(R"({"type":"payMsg","conversation":"c1","body":"secret"})");
    bob.receive();
    alice.send(R"({"type":"payMsg","conversation":"c2"})");
    alice.receive();
  }

  void stop() {
    run.signal(SIGINT);
    run.finish();
  }

  /// Two members of each line that a command prints in JSON.
  std::vector<std::string> lines(const std::string& verb, std::vector<std::string> options,
                                 std::string_view first, std::string_view second) const {
    options.insert(options.end(), {"--format", "json"});
    std::istringstream out(run_process(site.command(verb, options)).out);
    std::vector<std::string> result;
    for (std::string line; std::getline(out, line);) {
      const Json json = *Json::parse(line);
      result.push_back(text_at(json, first) + " " + text_at(json, second));
    }
    return result;
  }

  Site site;
  Running run{site.command("run")};
};

TEST_F(Inspection, TraceGivesARunningConversationInCausalOrder) {
  auto events = lines("trace", {"c1"}, "event", "type");
  // It may come before or after the account is open.
  EXPECT_EQ(std::erase(events, "send promiseMsg"), 1);
  EXPECT_THAT(events, IsSupersetOf({"send payMsg", "deliver promiseMsg", "deliver payMsg"}));
  EXPECT_EQ(events.back(), "deliver payMsg");
  std::erase_if(events, [](const std::string& event) { return !event.starts_with("wire"); });
  EXPECT_THAT(events,
              ElementsAre("wire openMsg", "wire acctMsg", "wire chooseMsg", "wire depositMsg",
                          "wire confirmMsg", "wire checkMsg", "wire redeemMsg", "wire payBMsg"));
  EXPECT_THAT(lines("trace", {"c1"}, "conversation", "code"), Not(Contains(HasSubstr("c2"))));
  EXPECT_THAT(lines("trace", {}, "conversation", "code"), Contains("c2 guard-violated"));
}

TEST_F(Inspection, TraceDrawsAStoppedDeploymentWithoutBodies) {
  stop();
  EXPECT_THAT(
      run_process(site.command("trace")).out,
      AllOf(ContainsRegex("Payer \\(alice\\) +Bank \\(bank\\) +Payee \\(bob\\)"),
            HasSubstr("(init)"), HasSubstr("─ checkMsg ─"), HasSubstr("gets payMsg"),
            HasSubstr("guard-violated"), Not(HasSubstr("secret")), Not(HasSubstr("waiting"))));
}

TEST_F(Inspection, TraceNeedsOnlyOnePartysFile) {
  stop();
  for (const auto* file : {"state/alice.sqlite", "state/bob.sqlite"})
    std::filesystem::remove(site.path_of(file));
  EXPECT_THAT(lines("trace", {}, "from", "type"),
              ElementsAre("Payer openMsg", "Bank acctMsg", "Payer depositMsg", "Bank confirmMsg",
                          "Payee redeemMsg", "Bank payBMsg"));
}

TEST_F(Inspection, TraceShowsWhatHasNotCrossedApart) {
  stop();
  const Running alone(site.command("run", {"--party", "alice"}));
  Dealer alice(alone.address("alice.agent"));
  alice.send(R"({"type":"promiseMsg","conversation":"c3","stream":"s","seq":1})");
  alice.receive();
  EXPECT_THAT(
      run_process(site.command("trace", {"c3"})).out,
      AllOf(ContainsRegex("chooseMsg +main +c3 +alice +bob"), Not(HasSubstr("─ chooseMsg"))));
}

TEST_F(Inspection, LedgerShowsWhatBecameOfEachCommitment) {
  EXPECT_THAT(lines("ledger", {}, "commitment", "state"),
              IsSupersetOf({"Cpay discharged", "CpayB discharged", "Cbank discharged",
                            "Credeem discharged"}));
  EXPECT_THAT(run_process(site.command("ledger")).out,
              AllOf(ContainsRegex(
                        "c1 +Pay +Cpay +Payer \\(alice\\) +Payee \\(bob\\) +detached → discharged"),
                    ContainsRegex("\\(init\\) +PayViaCheck +Cbank +Bank \\(bank\\) +Payer "
                                  "\\(alice\\) +conditional\n")));
}

TEST_F(Inspection, SaysWhenThereIsNothingToShow) {
  for (const auto& [command, code] :
       {std::pair(site.command("trace", {"c9"}), "unknown-conversation"),
        std::pair(site.command("ledger", {"--state", site.path()}), "no-state")}) {
    const Finished finished = run_process(command);
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr(code));
  }
}

}  // namespace
}  // namespace reparley::testing
