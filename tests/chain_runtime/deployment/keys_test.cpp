#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>

#include "chain_runtime/deployment/deployment_file.hpp"

namespace reparley {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Keys : public DeploymentFile {
 protected:
  /// A deployment with keys, which ends inside alice's table.
  std::string keyed(std::string_view more, std::string_view chain = "'ipc://alice'") const {
    return fmt::format(R"(spec = "pay.rp"
[party.bob]
role = "Payee"
key = "{}"
agent = "tcp://127.0.0.1:7001"
chain = "tcp://192.0.2.1:7101"
[party.bank]
role = "Bank"
key = "{}"
chain = "tcp://Bank.example:7101"
[party.alice]
role = "Payer"
key = "{}"
chain = {}
{}
)",
                       bob.text, bank.text, alice.public_key().text, chain, more);
  }

  void save(std::string_view text, int mode = 0600) const {
    std::filesystem::permissions(folder.write("alice.key", text), std::filesystem::perms(mode));
  }

  SecretKey alice = SecretKey::generate();
  PublicKey bob = SecretKey::generate().public_key();
  PublicKey bank = SecretKey::generate().public_key();
  std::string in_file = "secret = { file = 'alice.key' }\n";
};

TEST_F(Keys, TakeASecretFromAFileAsEditorsSaveItOrFromTheEnvironment) {
  save("\xEF\xBB\xBF " + alice.reveal() + "\r\n");
  EXPECT_EQ(host("alice", keyed(in_file)), "");
  EXPECT_EQ(members->back().secret->reveal(), alice.reveal());
  setenv("REPARLEY_TEST_ALICE", alice.reveal().c_str(), 1);
  EXPECT_EQ(host("alice", keyed("secret = { env = 'REPARLEY_TEST_{name}' }")), "");
}

TEST_F(Keys, RefuseABadSecretAndNeverShowIt) {
  const std::string other = SecretKey::generate().reveal();
  const auto refuses = [&](const std::string& text, const std::string& complaint) {
    EXPECT_THAT(host("alice", text), AllOf(HasSubstr(complaint), Not(HasSubstr(other.substr(0, 9))),
                                           Not(HasSubstr(alice.reveal().substr(0, 9)))));
  };
  refuses(keyed(""), "error[missing-secret]");
  refuses(keyed("secret = { env = 'REPARLEY_TEST_UNSET' }"), "error[missing-secret]");
  refuses(keyed(in_file), "error[unreadable]");
  refuses(keyed("secret = '" + other + "'"), "`secret` on line 15");
  refuses(plus("secret = '" + other + "'"), "`secret` on line 13");
  refuses(keyed("secret = { file = 'a', env = 'B' }"), "error[bad-value]");
  save(other);
  refuses(keyed(in_file), "error[wrong-secret]");
  save(other + "x");
  refuses(keyed(in_file), "error[bad-key]");
  for (const int mode : {0640, 0604}) {
    save(alice.reveal(), mode);
    refuses(keyed(in_file), "error[exposed-secret]");
  }
}

TEST_F(Keys, AreForAllPartiesOrNoneAndEachHasItsOwn) {
  EXPECT_THAT(read(plus("key = '" + bob.text + "'")), HasSubstr("so `bank` needs one too"));
  for (const std::string& key :
       {std::string("short"), std::string(40, '~'), std::string(40, '#')}) {
    EXPECT_THAT(read(plus("key = '" + key + "'")), HasSubstr("error[bad-key]")) << key;
  }
  bank = bob;
  EXPECT_THAT(read(keyed("")), HasSubstr("`bob` and `bank` have the same key"));
}

TEST_F(Keys, AreNeededOffTheLoopback) {
  for (const auto* host : {"0.0.0.0:7102", "*:7102", "192.0.2.1:7102", "bank.example:7102"}) {
    EXPECT_THAT(read(with("127.0.0.1:7102", host)), HasSubstr("error[not-local]")) << host;
  }
  EXPECT_THAT(read(with("\"tcp://127.0.0.1:7102\"",
                        "{ reach = 'tcp://127.0.0.1:1', listen = 'tcp://0.0.0.0:1' }")),
              HasSubstr("error[not-local]"));
  const std::string agent = "agent = 'tcp://0.0.0.0:7001'\n";
  EXPECT_THAT(read(keyed(agent)), HasSubstr("`alice` has no `agent_key`"));
  EXPECT_EQ(read(keyed(agent + "agent_key = '" + bob.text + "'")), "");
  EXPECT_THAT(read(plus("agent_key = '" + bob.text + "'")), HasSubstr("`agent_key` but no key"));
}

TEST_F(Keys, LetAPartyListenApartFromWhereItIsReached) {
  save(alice.reveal());
  EXPECT_THAT(host("alice", keyed(in_file, "'tcp://alice.example:1'")),
              HasSubstr("cannot listen on the name `alice.example`"));
  ASSERT_EQ(host("alice", keyed(in_file + "agent = 'tcp://127.0.0.1:7001'",
                                "{ reach = 'tcp://alice.example:1', listen = 'tcp://*:2' }")),
            "");
  EXPECT_EQ(deployment->parties[2].chain.reach.text, "tcp://alice.example:1");
  EXPECT_EQ(deployment->parties[2].chain.listen.text, "tcp://0.0.0.0:2");
  EXPECT_THAT(read(keyed("", "{ reach = 'tcp://bank.example:7101', listen = 'tcp://*:2' }")),
              HasSubstr("error[address-taken]"));
  EXPECT_THAT(read(keyed("", "{ reach = 'tcp://alice.example:1', listen = 'tcp://*:*' }")),
              HasSubstr("no `*` for a port"));
}

TEST_F(Keys, AreNeededForRemoteControl) {
  const std::string control = "control = 'tcp://127.0.0.1:7201'\n";
  const std::string operators = "operators = ['" + bob.text + "']\n";
  EXPECT_EQ(read(keyed(control + operators)), "");
  EXPECT_THAT(read(plus(control + operators)), HasSubstr("has `control` but no key"));
  EXPECT_THAT(read(keyed(control)), HasSubstr("has `control` but no operators"));
  EXPECT_THAT(read(keyed(operators)), HasSubstr("has `operators` but no control"));
  EXPECT_THAT(read(keyed(control + "operators = []")), HasSubstr("one or more public keys"));
  EXPECT_THAT(read(keyed("control = 'tcp://127.0.0.1:*'\n" + operators)), HasSubstr("not `*`"));
}

}  // namespace
}  // namespace reparley
