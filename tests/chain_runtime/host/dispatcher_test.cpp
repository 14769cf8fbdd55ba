#include <gmock/gmock.h>

#include "chain_runtime/host/rig.hpp"

namespace reparley::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

/// The payer's agent sends `tell`, and the payee's gets each `told` as that.
std::string with_chains(const std::string& payer, const std::string& payee = "") {
  return R"(
protocol Old { role Payer, Payee; message Payer -> Payee : tell; }
protocol New { role Payer, Payee; message Payer -> Payee : told; }
migration Remember from Old to New {
  procedure ask(what);
  chain Payer { )" +
         payer + " on snd tell do snd told; }\n chain Payee { on rcv told do rcv tell; " + payee +
         " }\n}";
}

void tell(Rig& rig, const std::string& body, std::string_view conversation = "c1") {
  rig.send("alice", message("tell", conversation, ",\"body\":" + body));
}

Request only_request(Rig& rig) {
  const std::vector<Request> requests = rig.requests("alice");
  EXPECT_THAT(requests, SizeIs(1));
  return requests.at(0);
}

void restart(Rig& rig) {
  rig.crash_all();
  rig.start_all();
}

TEST(Dispatcher, BuriesAnExpiredMessageWithItsBodyAndTellsItsSender) {
  Rig rig(with_chains("", "on rcv told do keep parts within 1d;"));
  rig.start_all();
  tell(rig, "19.90");
  rig.wait(12h);
  tell(rig, "2");
  restart(rig);
  rig.wait(12h);
  EXPECT_THAT(rig.news("alice"), ElementsAre("join-expired Payee tell c1"));
  rig.wait(12h);
  EXPECT_THAT(rig.query("bob", "SELECT content FROM dead_letters ORDER BY entry"),
              ElementsAre(EndsWith(R"("body":19.90})"), EndsWith(R"("body":2})")));
}

TEST(Dispatcher, FiresATimerOnceAfterARestartAndReportsItsFailure) {
  Rig rig(with_chains(R"(on snd tell do start later after 1h;
                         on timeout later if . == 0 do error "too late";
                         on timeout later do snd told;)"));
  rig.start_all();
  tell(rig, "1");
  tell(rig, "0", "c2");
  restart(rig);
  rig.wait(59min);
  EXPECT_THAT(rig.news("bob"), IsEmpty());
  rig.wait(1min);
  rig.wait(1h);
  EXPECT_THAT(rig.news("bob"), ElementsAre("tell c1 1"));
  EXPECT_THAT(rig.news("alice"), ElementsAre("error-reached Payer tell c2"));
}

TEST(Dispatcher, RefusesARowPastTheLimitUntilAnotherIsRemoved) {
  Rig rig(with_chains("on snd tell do { put ids[.key] = .value; snd told with { . = .key; }; }"),
          {.limits = "rows = 1"});
  rig.start_all();
  tell(rig, R"({"key":"a","value":1})");
  restart(rig);
  for (const auto* body : {R"({"key":"b","value":1})", R"({"key":"a","value":2})", R"({"key":"a"})",
                           R"({"key":"c","value":3})"}) {
    tell(rig, body);
  }
  EXPECT_THAT(rig.news("alice"), ElementsAre("limit Payer tell c1"));
  EXPECT_THAT(rig.news("bob"), SizeIs(4));
  EXPECT_THAT(rig.query("alice", "SELECT value FROM table_rows"), ElementsAre("3"));
}

TEST(Dispatcher, RepeatsTimeAndChanceForEachCallOfAnEventAndLogsOnce) {
  Rig rig(with_chains(R"(on snd tell do {
    call log("begun");
    set mark = [now(), uuid()];
    snd told with { . = [ask(mark), ask(mark)]; };
  })"));
  rig.start_all();
  tell(rig, "0");
  const Request first = only_request(rig);
  rig.wait(1h);
  rig.answer("alice", {first.id, Json()});
  const Request second = only_request(rig);
  EXPECT_NE(second.id, first.id);
  EXPECT_EQ(second.arguments, first.arguments);
  restart(rig);
  EXPECT_EQ(only_request(rig).id, second.id);
  rig.answer("alice", {second.id, Json::integer(2)});
  rig.answer("alice", {second.id, Json::integer(3)});
  EXPECT_THAT(rig.news("bob"), ElementsAre("tell c1 [null,2]"));
  EXPECT_EQ(rig.log().find("begun"), rig.log().rfind("begun"));
  EXPECT_THAT(rig.log(), HasSubstr("begun"));
}

TEST(Dispatcher, LetsInitWaitForAProcedure) {
  Rig rig(with_chains(R"(on snd tell do snd told with { . = account; };
                         on rcv init do { set account = ask("open"); rcv init; })"));
  rig.start_all();
  tell(rig, "0");
  restart(rig);
  rig.answer("alice", {only_request(rig).id, Json::integer(42)});
  EXPECT_THAT(rig.news("bob"), ElementsAre("tell c1 42"));
}

TEST(Dispatcher, TriesInitAgainWithTheCallsThatItHasMade) {
  Rig rig(with_chains("on rcv init do { call ask(1); call ask(2); rcv init; }"));
  rig.start_all();
  rig.answer("alice", {only_request(rig).id, Json()});
  const Request failed = only_request(rig);
  rig.answer("alice", {failed.id, Error{"procedure-failed", "down"}});
  restart(rig);
  EXPECT_EQ(only_request(rig).id, failed.id);
  rig.answer("alice", {failed.id, Json()});
  tell(rig, "0");
  EXPECT_THAT(rig.news("bob"), ElementsAre("tell c1 0"));
}

TEST(Dispatcher, PassesOverARetriedInitThatANewOneHasMadeNeedless) {
  Rig rig(with_chains(R"(on rcv init do error "not yet";)"));
  rig.start_all();
  rig.deploy(with_chains("on rcv init do { call ask(1); rcv init; }"), {});
  rig.crash("alice");
  ASSERT_TRUE(rig.start("alice", "UPDATE dead_letters SET state = 'retry'"));
  rig.answer("alice", {only_request(rig).id, Json()});
  tell(rig, "0");
  EXPECT_THAT(rig.news("bob"), ElementsAre("tell c1 0"));
}

TEST(Dispatcher, DropsATimeoutThatAWaitingEventHasPutOff) {
  Rig rig(with_chains(R"(on snd tell if . == 1 do start later after 1h;
                         on snd tell do { call ask(.); start later after 1h; }
                         on timeout later do snd told;)"));
  rig.start_all();
  tell(rig, "1");
  tell(rig, "2");
  rig.wait(1h);
  rig.answer("alice", {only_request(rig).id, Json()});
  EXPECT_THAT(rig.news("bob"), IsEmpty());
  rig.wait(1h);
  EXPECT_THAT(rig.news("bob"), ElementsAre("tell c1 2"));
}

TEST(Dispatcher, RetriesADeadLetterWithTheKeyOfTheCallThatFailedAndNoOther) {
  Rig rig(with_chains("on snd tell do snd told with { . = [ask(1), ask(2)]; };"));
  rig.start_all();
  tell(rig, "0");
  rig.answer("alice", {only_request(rig).id, Json::integer(10)});
  const Request failed = only_request(rig);
  rig.answer("alice", {failed.id, Error{"procedure-failed", "no answer in time"}});
  const std::array dead{std::stoul(rig.query("alice", "SELECT entry FROM dead_letters").at(0))};

  ASSERT_TRUE(rig.party("alice").decide(DeadLetters::Fate::retry, dead));
  EXPECT_EQ(only_request(rig).id, failed.id);
  rig.answer("alice", {failed.id, Json::integer(20)});
  EXPECT_THAT(rig.news("bob"), ElementsAre("tell c1 [10,20]"));
  EXPECT_EQ(rig.party("alice").decide(DeadLetters::Fate::retry, dead).error().code,
            "unknown-dead-letter");
}

TEST(Dispatcher, NeverCallsAgainForAnEventWhoseTablesHaveChanged) {
  for (const auto* reaction : {R"(on snd tell do snd told with { . = ask(next("serial")); };)",
                               R"(on snd tell if lookup("paid", "x") != true do {
             put paid["x"] = true; snd told with { . = ask(1); }; })"}) {
    Rig rig(with_chains(reaction));
    rig.start_all();
    tell(rig, "0");
    tell(rig, "0", "c2");
    for (const Request& request : rig.requests("alice")) {
      rig.answer("alice", {request.id, Json::integer(5)});
    }
    EXPECT_THAT(rig.requests("alice"), IsEmpty());
    EXPECT_THAT(rig.news("bob"), ElementsAre("tell c1 5"));
    EXPECT_THAT(rig.news("alice"), ElementsAre("procedure-outdated Payer tell c2"));
    EXPECT_THAT(rig.query("alice", "SELECT progress FROM dead_letters"),
                ElementsAre(AllOf(HasSubstr(R"("arguments":[1])"), HasSubstr(R"("result":5)"))));
  }
}

}  // namespace
}  // namespace reparley::testing
