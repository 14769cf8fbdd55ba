#include <gmock/gmock.h>

#include "support/json.hpp"
#include "testing/process.hpp"
#include "testing/scratch_folder.hpp"

namespace reparley::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

constexpr std::string_view too_large = R"(
    protocol Old { role A, B; message A -> B : m(n: number); }
    protocol New { role A, B; message A -> B : m(n: number); }
    migration M from Old to New { chain B { on rcv m if .n > 9 do error "100%: too\nlarge"; } })";

class Verify : public ::testing::Test {
 protected:
  static Finished reparley(const std::string& command, const std::string& file,
                           std::vector<std::string> words = {}, std::string_view input = "") {
    words.insert(words.begin(), {built("reparley"), command, file});
    return run_process(words, input);
  }

  ScratchFolder folder;
  std::string safe = in_repository("examples/pay/pay_via_check.rp");
  std::string unsafe = folder.write("a,b.rp", too_large);
};

TEST_F(Verify, ItsStatusTellsTheVerdict) {
  EXPECT_EQ(reparley("verify", safe).status, 0);
  EXPECT_EQ(reparley("verify", unsafe).status, 1);
  EXPECT_EQ(reparley("verify", folder.path_of("none.rp")).status, 2);
  for (const auto* option : {"--repeat=0", "--conversations=-1", "--time-limit=soon",
                             "--max-states=0", "--memory-limit=much"}) {
    EXPECT_EQ(reparley("verify", safe, {option}).status, 2) << option;
  }
  for (const auto* limit : {"--max-states=3", "--memory-limit=1MiB"}) {
    const Finished run = reparley("verify", safe, {limit, "--format=json"});
    EXPECT_EQ(run.status, 3);
    EXPECT_THAT(run.out, AllOf(StartsWith(R"({"ok":false)"), Not(HasSubstr("verified"))));
  }
}

TEST_F(Verify, ATraceReplaysItsBranchToTheSameFault) {
  const std::string trace = folder.path_of("trace.jsonl");
  const Json report =
      *Json::parse(reparley("verify", unsafe, {"--trace", trace, "--format=json"}).out);
  const Json last = report.find("findings")->elements().at(0).find("trace")->elements().back();
  const Finished again = reparley("simulate", unsafe, {"--format=json"}, contents_of(trace));
  EXPECT_EQ(again.status, 1);
  EXPECT_TRUE(again.out.ends_with(std::string(last.text()) + "\n")) << again.out;
  EXPECT_THAT(again.out,
              AllOf(HasSubstr(R"("code":"error-reached")"), HasSubstr(R"("body":{"n":"?"})")));
}

TEST_F(Verify, ATraceThatDoesNotFitIsRefused) {
  const std::string heading = "{\"trace\":1}\n";
  for (const std::string& trace :
       {std::string(R"({"trace":2})"), heading + R"({"move":"read","role":"Payer"})",
        heading + R"({"move":"start","role":"Payer","branch":7})", heading + R"({"move":"fly"})",
        heading + R"({"move":"send","role":"Payer","type":"payMsg","conversation":"c9"})",
        std::string(R"({"trace":1,"repeat":9999})")}) {
    const Finished run = reparley("simulate", safe, {}, trace);
    EXPECT_EQ(run.status, 2) << trace;
    EXPECT_THAT(run.err, HasSubstr("bad-trace"));
  }
}

TEST_F(Verify, AnAnnotationKeepsUsersTextAsText) {
  const std::string out = reparley("verify", unsafe, {"--format=github"}).out;
  EXPECT_THAT(
      out.substr(0, out.find('\n')),
      AllOf(StartsWith("::error file="), HasSubstr("a%2Cb.rp,line=4,col=45,title=error-reached::"),
            HasSubstr("100%25: too\\u000alarge%0Afix: "), HasSubstr("✗ error-reached")));
}

TEST_F(Verify, EveryMixSaysWhichAreSafe) {
  const Finished run = reparley("verify", unsafe, {"--every-mix"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, StartsWith("A    B    verdict\n"
                                  "Old  Old  unsafe: error-reached\n"
                                  "Old  New  safe\n"
                                  "New  Old  unsafe: error-reached\n"
                                  "New  New  safe\n"));
  const Json report =
      *Json::parse(reparley("verify", unsafe, {"--every-mix", "--format=json"}).out);
  EXPECT_EQ(report.find("mixes")->elements().at(1).find("speaks")->text(),
            R"({"A":"Old","B":"New"})");
}

TEST_F(Verify, ApplyPrintsNothingUnverifiedUnlessTold) {
  const Finished refused = reparley("apply", unsafe);
  EXPECT_EQ(refused.status, 1);
  EXPECT_EQ(refused.out, "");
  EXPECT_THAT(refused.err, HasSubstr("error[error-reached]"));
  EXPECT_THAT(reparley("apply", unsafe, {"--no-verify"}).out, HasSubstr("chain B"));
}

TEST_F(Verify, RunVerifiesWhatItsPartiesSpeak) {
  const auto deployment = [&](const std::string& speaks) {
    const std::string addresses = "agent = 'tcp://127.0.0.1:*'\nchain = 'tcp://127.0.0.1:*'\n";
    return folder.write("d.toml", "spec = 'a,b.rp'\n[party.a]\nrole = 'A'\n" + addresses +
                                      "[party.b]\nrole = 'B'\nspeaks = '" + speaks + "'\n" +
                                      addresses);
  };
  EXPECT_EQ(reparley("run", deployment("Old")).status, 1);
  EXPECT_TRUE(Process({built("reparley"), "run", deployment("New"), "--state", folder.path_of("1")})
                  .wait_for("ready "));
  EXPECT_TRUE(
      Process({built("reparley"), "run", deployment("Old"), "--no-verify"}).wait_for("ready "));
}

}  // namespace
}  // namespace reparley::testing
