#include <fmt/core.h>
#include <gmock/gmock.h>

#include <atomic>
#include <csignal>
#include <filesystem>
#include <future>

#include "chain_runtime/launcher/site.hpp"
#include "chain_runtime/store/database.hpp"

namespace reparley::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

using Words = std::vector<std::string>;

std::string table_for(const std::string& party, const std::string& role,
                      const std::string& more = "") {
  return fmt::format("[party.{}]\nrole = '{}'\nchain = 'tcp://127.0.0.1:*'\n{}{}\n", party, role,
                     role == "Bank" ? "" : "agent = 'tcp://127.0.0.1:*'\n", more);
}

/// Pay, and then versions up to `last` that each rename the payment.
std::string pay_up_to(int last) {
  std::string spec = contents_of(in_repository("examples/pay/pay.rp"));
  for (int n = 2; n <= last; ++n) {
    const std::string before = n == 2 ? "" : std::to_string(n - 1);
    spec +=
        fmt::format("migration To{0} from Pay{1} to Pay{0} {{ rename_message({2}, pay{0}); }}\n", n,
                    before, n == 2 ? "payMsg" : "pay" + before);
  }
  return spec;
}

/// A folder with `v1.toml`, in which alice pays bob over Pay.
class Deploy : public ::testing::Test {
 protected:
  Deploy() { write("v1", pay_up_to(1)); }

  static std::string both(const std::string& for_alice = "", const std::string& for_bob = "") {
    return table_for("alice", "Payer", for_alice) + table_for("bob", "Payee", for_bob);
  }

  void write(const std::string& name, const std::string& spec,
             const std::string& tables = both()) const {
    site.write(name + ".rp", spec);
    site.write(name + ".toml", fmt::format("spec = '{}.rp'\n{}", name, tables));
  }

  void write_check(const std::string& tables = both()) const {
    site.write("pay.rp", pay_up_to(1));
    write("check", contents_of(in_repository("examples/pay/pay_via_check.rp")),
          tables + table_for("bank", "Bank"));
  }

  Words line(const std::string& verb, const std::string& name, Words options = {}) const {
    options.insert(options.begin(), {built("reparley"), verb, site.path_of(name + ".toml")});
    return options;
  }

  /// The status, and then both outputs.
  std::string tell(const std::string& verb, const std::string& name,
                   const Words& options = {}) const {
    const Finished told = run_process(line(verb, name, options));
    return fmt::format("{} {}{}", told.status, told.out, told.err);
  }

  Words query(const std::string& party, const char* sql) const {
    auto database =
        Database::open(site.path_of("state/" + party + ".sqlite"), Database::Access::read);
    Words rows;
    EXPECT_TRUE(database->transact([&] { rows = database->all(sql, {}, &ResultRow::text); }));
    return rows;
  }

  Words deploys_at(const std::string& party) const {
    return query(party, "SELECT action || ' ' || coalesce(version, reason) FROM deploys");
  }

  static void pay(Dealer& payer, Dealer& payee, const std::string& conversation) {
    for (const auto* type : {"promiseMsg", "payMsg"})
      payer.send(fmt::format(R"({{"type":"{}","conversation":"{}"}})", type, conversation));
    for (const auto* type : {"promiseMsg", "payMsg"}) {
      const Json frame = payee.receive();
      EXPECT_EQ(text_at(frame, "type") + text_at(frame, "conversation"), type + conversation);
    }
  }

  static bool moves(Running& run, const std::string& party, const std::string& version) {
    return run.wait_for(fmt::format("{}: new conversations of `main` are in {}\n", party, version));
  }

  static std::string stop(Running& run) {
    run.signal(SIGINT);
    return run.finish().err;
  }

  Site site;
};

TEST_F(Deploy, MovesPaymentsToChecksAndBackUnderLoad) {
  write_check();
  Running run(line("run", "v1"));
  Dealer alice(run.address("alice.agent"));
  Dealer bob(run.address("bob.agent"));
  std::atomic<int> paid = 0;
  std::atomic<bool> goes_on = true;
  auto load = std::async(std::launch::async, [&] {
    for (; goes_on; ++paid) pay(alice, bob, fmt::format("c{}", paid.load()));
  });
  const auto let_some_pass = [&] {
    for (const int goal = paid + 5; paid < goal;) {
      if (load.wait_for(std::chrono::milliseconds(1)) == std::future_status::ready) return;
    }
  };
  let_some_pass();
  EXPECT_THAT(tell("deploy", "check", {"--party", "alice"}),
              AllOf(StartsWith("0 alice has PayViaCheck\n"), HasSubstr("`run --party bank`"),
                    HasSubstr("`bob` needs PayViaCheck too\n")));
  Process bank(line("run", "check", {"--party", "bank"}));
  EXPECT_TRUE(bank.wait_for("ready"));
  EXPECT_EQ(tell("deploy", "check", {"--party", "bob"}), "0 bob has PayViaCheck\n");
  EXPECT_TRUE(moves(run, "alice", "PayViaCheck"));
  let_some_pass();
  EXPECT_EQ(tell("rollback", "check"), "0 alice is back at Pay\nbob is back at Pay\n");
  let_some_pass();
  goes_on = false;
  load.get();
  EXPECT_THAT(
      query("bob",
            "SELECT version FROM (SELECT version, lag(version) OVER (ORDER BY 0 + substr(name, 2)) "
            "AS last FROM conversations WHERE name != '') WHERE version IS NOT last"),
      ElementsAre("Pay", "PayViaCheck", "Pay"));
  EXPECT_THAT(stop(run), Not(HasSubstr("error[")));
}

TEST_F(Deploy, KeepsTheLastGoodVersionAfterAMalformedOne) {
  write("v2", pay_up_to(2));
  write("v3", pay_up_to(3));
  write("v4", pay_up_to(3) + "migration {");
  Running run(line("run", "v1"));
  EXPECT_EQ(tell("deploy", "v2"), "0 alice has Pay2\nbob has Pay2\n");
  EXPECT_EQ(
      tell("deploy", "v3", {"--format", "json"}),
      R"(0 {"ok":true,"findings":[],"parties":[{"party":"alice","version":"Pay3"},{"party":"bob","version":"Pay3"}]})"
      "\n");
  EXPECT_THAT(tell("deploy", "v4"), AllOf(StartsWith("2 "), HasSubstr("v4.rp:")));
  site.write("v5.toml", "[party");
  EXPECT_THAT(tell("deploy", "v5", {"--state", site.path_of("state")}), StartsWith("2 "));
  EXPECT_TRUE(moves(run, "alice", "Pay3"));
  EXPECT_THAT(deploys_at("bob"), ElementsAre("start Pay", "deploy Pay2", "deploy Pay3",
                                             StartsWith("refused "), StartsWith("refused ")));
}

TEST_F(Deploy, ChangesNoPartyIfOneCannotTakeTheVersion) {
  const Running run(line("run", "v1"));
  const auto expect_refusal = [&](const std::string& name, int status, const std::string& code) {
    EXPECT_THAT(tell("deploy", name),
                AllOf(StartsWith(std::to_string(status)), HasSubstr("error[" + code)));
    EXPECT_THAT(deploys_at("alice").back(), StartsWith("refused " + code));
  };
  write("v2", pay_up_to(2), both("", "sync = 'off'"));
  expect_refusal("v2", 1, "bad-upgrade");
  write("v2", pay_up_to(2), both("", "command = ['true']"));
  expect_refusal("v2", 1, "restart-needed");
  write_check(both("", "may_commit = []"));
  expect_refusal("check", 1, "over-committed");
  const auto with_chain = [](const std::string& body) {
    return pay_up_to(1) + "migration M from Pay to Pay2 { add_reaction(Payee, { on rcv payMsg do " +
           body + " }); }";
  };
  write("v2", with_chain(R"(error "no";)"));
  expect_refusal("v2", 1, "error-reached");
  write("v2", with_chain(R"(rcv payMsg with { .fee = setting("fee"); };)"));
  expect_refusal("v2", 2, "missing-setting");
  EXPECT_THAT(query("alice", "SELECT name FROM versions"), ElementsAre("Pay"));
  EXPECT_THAT(tell("rollback", "v1"), AllOf(StartsWith("1 "), HasSubstr("no version before Pay")));
}

TEST_F(Deploy, LeavesMessagesWaitingForAReceiverThatIsDown) {
  write("v2", pay_up_to(2));
  EXPECT_THAT(tell("deploy", "v2"), StartsWith("2 error[not-running]"));
  const Running payer(line("run", "v1", {"--party", "alice"}));
  Dealer alice(payer.address("alice.agent"));
  for (int seq = 1; seq <= 3; ++seq) {
    alice.send(fmt::format(R"({{"type":"{}","conversation":"c1","stream":"s","seq":{},"body":{}}})",
                           seq == 1 ? "promiseMsg" : "payMsg", seq, seq));
    EXPECT_EQ(alice.receive().find("ack")->as_integer(), seq);
  }
  EXPECT_THAT(tell("deploy", "v2", {"--party", "bob"}), StartsWith("2 error[not-running]"));
  EXPECT_THAT(tell("deploy", "v2"),
              AllOf(StartsWith("0 alice has Pay2"), HasSubstr("`run --party bob`")));
  const Running payee(line("run", "v2", {"--party", "bob"}));
  Dealer bob(payee.address("bob.agent"));
  for (int seq = 1; seq <= 3; ++seq) EXPECT_EQ(bob.receive().find("body")->as_integer(), seq);
  EXPECT_THAT(query("bob", "SELECT version FROM conversations WHERE name = 'c1'"),
              ElementsAre("Pay"));
}

TEST_F(Deploy, OutlivesAKillAStopAndAStartThatFails) {
  write("v2", pay_up_to(2));
  const std::string goes_on = "bob: goes on with what was deployed";
  {
    Running run(line("run", "v1"));
    ASSERT_THAT(tell("deploy", "v2"), StartsWith("0 "));
    ASSERT_TRUE(moves(run, "alice", "Pay2"));
    for (const auto* file : {"v1.toml", "v1.rp", "v2.toml", "v2.rp"}) site.write(file, "{");
    kill_party(run, "bob");
    ASSERT_TRUE(run.wait_for(goes_on));
    Dealer alice(run.address("alice.agent"));
    Dealer bob(run.address("bob.agent"));
    pay(alice, bob, "c1");
    EXPECT_THAT(query("bob", "SELECT version FROM conversations WHERE name = 'c1'"),
                ElementsAre("Pay2"));
    stop(run);
  }
  write("v1", pay_up_to(1), both("acks = true"));
  EXPECT_THAT(tell("run", "v1", {"--party", "bob"}), StartsWith("2 error[state-mismatch]"));
  write("v1", pay_up_to(1));
  EXPECT_THAT(tell("run", "v1", {"--until-done"}), AllOf(StartsWith("0 "), HasSubstr(goes_on)));
  write("v1", pay_up_to(3));
  EXPECT_THAT(tell("run", "v1", {"--until-done"}),
              AllOf(StartsWith("0 "), Not(HasSubstr(goes_on))));
  EXPECT_THAT(deploys_at("bob"), ElementsAre("start Pay", "deploy Pay2", "start Pay3"));
}

TEST_F(Deploy, DoesNotHappenByAnEditAndAKill) {
  write("v1", pay_up_to(1), both() + "# " + std::string(300'000, 'x'));
  Running run(line("run", "v1"));
  write("v1", pay_up_to(2));
  kill_party(run, "bob");
  ASSERT_TRUE(run.wait_for("party-killed"));
  Dealer alice(run.address("alice.agent"));
  Dealer bob(run.address("bob.agent"));
  pay(alice, bob, "c1");
  EXPECT_THAT(deploys_at("bob"), ElementsAre("start Pay"));
}

TEST_F(Deploy, AddsAMemberToAGroup) {
  const auto with_payers = [&](int count) {
    write("v1", pay_up_to(1),
          table_for("payer", "Payer", fmt::format("members = {}", count)) +
              table_for("bob", "Payee"));
  };
  with_payers(2);
  const Running run(line("run", "v1", {"--party", "payer", "--party", "bob"}));
  with_payers(3);
  EXPECT_THAT(tell("deploy", "v1", {"--party", "payer", "--party", "bob"}),
              AllOf(StartsWith("0 payer-1 has Pay\npayer-2 has Pay\nbob has Pay\n"),
                    HasSubstr("`run --party payer-3`")));
  const Running third(line("run", "v1", {"--party", "payer-3"}));
  Dealer bob(run.address("bob.agent"));
  Dealer newcomer(third.address("payer-3.agent"));
  Dealer founder(run.address("payer-1.agent"));
  pay(newcomer, bob, "c1");
  pay(founder, bob, "c2");
}

TEST_F(Deploy, KeepsAProgramWithAnOpenCallUntilItsTableChanges) {
  const std::string spec = R"(
    protocol One { role Payer, Payee; message Payer -> Payee : m; }
    protocol Two { role Payer, Payee; message Payer -> Payee : m; }
    migration M from One to Two {
      procedure f(); chain Payer { on snd m do snd m with { .by = f(); }; } })";
  const auto with_program = [&](const std::string& command) {
    write("v1", spec, both() + "[procedure.f]\ntimeout = '5m'\ncommand = " + command);
  };
  site.write("deaf.sh", "echo started >&2; while read -r call; do echo asked >&2; done");
  site.write("prompt.sh", R"(while read -r call; do echo "${call%\}},\"result\":2}"; done)");
  with_program("['sh', 'deaf.sh']");
  Running run(line("run", "v1"));
  Dealer alice(run.address("alice.agent"));
  alice.send(R"({"type":"m","conversation":"c1"})");
  ASSERT_TRUE(run.wait_for("asked"));
  EXPECT_THAT(tell("deploy", "v1"), StartsWith("0 "));
  with_program("['./absent']");
  EXPECT_THAT(tell("deploy", "v1"), StartsWith("2 error[cannot-start]"));
  with_program("['sh', 'prompt.sh']");
  EXPECT_THAT(tell("deploy", "v1"), StartsWith("0 "));
  EXPECT_EQ(Dealer(run.address("bob.agent")).receive().find("body")->text(), R"({"by":2})");
  const std::string log = stop(run);
  for (const auto* once : {"started", "asked"}) EXPECT_EQ(log.find(once), log.rfind(once)) << log;
}

TEST_F(Deploy, ReachesAPartyFromAfarWithoutItsSecret) {
  const auto keys_of = [&](const std::string& party) {
    return fmt::format("key = '{}'\nsecret.file = '{}.key'\n", site.make_key(party), party);
  };
  const std::string control = fmt::format("control = '{}'\noperators = ['{}']", unused_address(),
                                          site.make_key("operator"));
  const std::string tables = both(keys_of("alice") + control, keys_of("bob"));
  write("v1", pay_up_to(1), tables);
  site.write("afar/v2.rp", pay_up_to(2));
  site.write("afar/v2.toml", "spec = 'v2.rp'\n" + tables);
  const Running run(line("run", "v1"));
  const Words secret{"--secret", site.path_of("operator.key")};
  EXPECT_THAT(tell("deploy", "afar/v2"), StartsWith("2 error[missing-secret]"));
  EXPECT_THAT(tell("deploy", "afar/v2", {"--secret", site.path_of("bob.key")}),
              StartsWith("2 error[key-refused]"));
  EXPECT_THAT(tell("deploy", "afar/v2", secret),
              StartsWith("0 alice has Pay2\nwarning[awaited]: `bob`"));
  std::filesystem::remove(site.path_of("afar/v2.rp"));
  EXPECT_EQ(tell("rollback", "afar/v2", secret), "0 alice is back at Pay\n");
  EXPECT_FALSE(std::filesystem::exists(site.path_of("afar/state")));
}

}  // namespace
}  // namespace reparley::testing
