#include <gmock/gmock.h>
#include <reparley/client.hpp>

#include <array>
#include <cstdlib>
#include <future>

#include "agents/client/handshakes.hpp"
#include "agents/scripted_chain.hpp"
#include "agents/thrown.hpp"

namespace reparley::agents {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

struct KeyPair {
  KeyPair() {
    std::array<char, 41> shown_text{};
    std::array<char, 41> secret_text{};
    zmq_curve_keypair(shown_text.data(), secret_text.data());
    shown = shown_text.data();
    secret = secret_text.data();
  }

  std::string shown;
  std::string secret;
};

class ClientKeys : public ::testing::Test {
 protected:
  ~ClientKeys() override {
    for (const std::string& name : variables_) unsetenv(name.c_str());
  }

  void set(const std::string& name, const std::string& value) {
    setenv(variables_.emplace_back(name).c_str(), value.c_str(), 1);
  }

  /// The code and the text of what stops a client with these options.
  static std::string failure_of(const ClientOptions& options) {
    try {
      Client client(options);
      return client.receive(patience) ? "a message" : "silence";
    } catch (const Error& error) {
      return error.code() + ": " + error.what();
    }
  }

  void expect_to_be_let_in(Client& client, const std::string& name = "") {
    client.send({.type = "a", .conversation = "c", .chain = name});
    EXPECT_EQ(chain.judge_key(true), agent_keys.shown);
    chain.acknowledge(chain.receive_seq(1));
    EXPECT_TRUE(client.flush(patience));
  }

  KeyPair chain_keys;
  KeyPair agent_keys;
  ScriptedChain chain{chain_keys.secret};
  ClientOptions good{chain.address(), chain_keys.shown, agent_keys.secret};

 private:
  std::vector<std::string> variables_;
};

TEST_F(ClientKeys, ComeFromTheOptionsFirst) {
  set("REPARLEY_CHAIN_KEY", "not this");
  set("REPARLEY_AGENT_SECRET", "nor this");
  Client client(good);
  expect_to_be_let_in(client);
}

TEST_F(ClientKeys, ComeFromTheEnvironmentAsAFileHeldThem) {
  set("REPARLEY_CHAIN_KEY", chain_keys.shown + "\r\n");
  set("REPARLEY_AGENT_SECRET", "\xEF\xBB\xBF " + agent_keys.secret + "\n");
  Client client({.address = chain.address()});
  expect_to_be_let_in(client);
}

TEST_F(ClientKeys, OfAFurtherChainHaveItsName) {
  const ScriptedChain own;
  Client client({.address = own.address()});
  set("REPARLEY_AGENT_MY_SHOP_2", chain.address());
  set("REPARLEY_CHAIN_KEY_MY_SHOP_2", chain_keys.shown);
  set("REPARLEY_AGENT_SECRET", agent_keys.secret);
  client.connect("my-shop.2");
  expect_to_be_let_in(client, "my-shop.2");
}

TEST_F(ClientKeys, OfOneChainAreNotUsedForAnother) {
  set("REPARLEY_CHAIN_KEY", chain_keys.shown);
  set("REPARLEY_AGENT_SECRET", agent_keys.secret);
  ScriptedChain plain;
  Client client({.address = chain.address()});
  client.connect("plain", {.address = plain.address()});
  plain.deliver("a", 1);
  EXPECT_TRUE(client.receive(patience));
  EXPECT_EQ(code_thrown_by([&] { client.connect("secret"); }), "no-address");
}

TEST_F(ClientKeys, MustBeTwo) {
  EXPECT_THAT(failure_of({chain.address(), chain_keys.shown, ""}),
              AllOf(StartsWith("bad-key"), HasSubstr("REPARLEY_AGENT_SECRET")));
  EXPECT_THAT(failure_of({chain.address(), "", agent_keys.secret}),
              AllOf(StartsWith("bad-key"), HasSubstr("REPARLEY_CHAIN_KEY"),
                    Not(HasSubstr(agent_keys.secret))));
}

TEST_F(ClientKeys, ThatAreMalformedAreNotQuoted) {
  const std::string most = agent_keys.secret.substr(0, 35);
  for (const std::string& bad : {most, most + "aaaaaa", most + "aaaa~", most + "#####",
                                 most + "aaa\xc3\xa9", most + std::string("\0aaaa", 5)}) {
    const auto is_discreet = AllOf(StartsWith("bad-key"), Not(HasSubstr(most)));
    EXPECT_THAT(failure_of({chain.address(), chain_keys.shown, bad}),
                AllOf(is_discreet, HasSubstr("secret_key")));
    EXPECT_THAT(failure_of({chain.address(), bad, agent_keys.secret}),
                AllOf(is_discreet, HasSubstr("chain_key")));
  }
}

TEST_F(ClientKeys, ThatAreRefusedAreAnErrorAndLoseNothing) {
  Client client(good);
  client.send({.type = "a", .conversation = "c"});
  chain.judge_key(false);
  EXPECT_EQ(code_thrown_by([&] { return client.flush(patience); }), "key-refused");

  auto flushed = std::async(std::launch::async, [&] { return client.flush(patience); });
  chain.judge_key(true);
  chain.acknowledge(chain.receive_seq(1));
  EXPECT_TRUE(flushed.get());
}

TEST_F(ClientKeys, OfAnotherChainAreAnError) {
  good.chain_key = KeyPair().shown;
  EXPECT_THAT(failure_of(good),
              AllOf(StartsWith("key-refused"), HasSubstr("chain_key"), HasSubstr(agent_keys.shown),
                    Not(HasSubstr(agent_keys.secret))));
}

TEST_F(ClientKeys, OnOneSideOnlyAreAnError) {
  EXPECT_THAT(failure_of({.address = chain.address()}),
              AllOf(StartsWith("key-refused"), HasSubstr("has no keys")));
  const ScriptedChain plain;
  good.address = plain.address();
  EXPECT_THAT(failure_of(good), StartsWith("key-refused"));
}

TEST(Handshakes, AreGivenLongerOnceTheKeysHaveWorked) {
  Handshakes handshakes;
  const auto hang_ups_until_refused = [&] {
    int count = 0;
    for (; !handshakes.take_refusal(); ++count)
      handshakes.note(ZMQ_EVENT_HANDSHAKE_FAILED_NO_DETAIL);
    return count;
  };
  EXPECT_EQ(hang_ups_until_refused(), Handshakes::hang_ups_at_first);
  handshakes.note(ZMQ_EVENT_HANDSHAKE_FAILED_AUTH);
  handshakes.note(ZMQ_EVENT_HANDSHAKE_SUCCEEDED);
  EXPECT_EQ(hang_ups_until_refused(), Handshakes::hang_ups_later);
}

}  // namespace
}  // namespace reparley::agents
