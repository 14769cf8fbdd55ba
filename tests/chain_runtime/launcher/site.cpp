#include "chain_runtime/launcher/site.hpp"

#include <fmt/core.h>
#include <zmq.hpp>

#include <csignal>
#include <sstream>
#include <stdexcept>
#include <thread>

#include "chain_runtime/transport/socket.hpp"

namespace reparley::testing {

struct Dealer::Socket {
  zmq::context_t context;
  zmq::socket_t dealer{context, zmq::socket_type::dealer};
};

Dealer::Dealer(const std::string& address, const std::string& secret, const std::string& chain_key)
    : socket_(std::make_unique<Socket>()) {
  constexpr int patience_ms = 60'000;
  socket_->dealer.set(zmq::sockopt::linger, 0);
  socket_->dealer.set(zmq::sockopt::rcvtimeo, patience_ms);
  socket_->dealer.set(zmq::sockopt::sndtimeo, patience_ms);
  if (!secret.empty()) {
    const SecretKey own = *SecretKey::parse(secret);
    socket_->dealer.set(zmq::sockopt::curve_serverkey, chain_key);
    socket_->dealer.set(zmq::sockopt::curve_publickey, own.public_key().text);
    socket_->dealer.set(zmq::sockopt::curve_secretkey, own.reveal());
  }
  socket_->dealer.connect(address);
}

Dealer::~Dealer() = default;

void Dealer::send(const std::string& frame) {
  if (!socket_->dealer.send(zmq::buffer(frame)))
    throw std::runtime_error("the chain does not read");
}

void Dealer::send_parts(const std::string& first, const std::string& second) {
  socket_->dealer.send(zmq::buffer(first), zmq::send_flags::sndmore);
  send(second);
}

Json Dealer::receive() {
  zmq::message_t frame;
  if (!socket_->dealer.recv(frame)) throw std::runtime_error("the chain sends nothing");
  return *Json::parse(frame.to_string_view());
}

Running::Running(const std::vector<std::string>& command) : Process(command) {
  if (!wait_for("ready")) throw std::runtime_error("it never got ready: " + err());
}

std::string Running::address(const std::string& name) const {
  const std::size_t start = out().find(name + "=") + name.size() + 1;
  return out().substr(start, out().find_first_of(" \n", start) - start);
}

void Site::deploy(Settings settings) const {
  settings.insert({{"alice.role", "'Payer'"}, {"bank.role", "'Bank'"}, {"bob.role", "'Payee'"}});
  for (const auto* key : {"alice.agent", "alice.chain", "bank.chain", "bob.agent", "bob.chain"}) {
    settings.emplace(key, "'tcp://127.0.0.1:*'");
  }
  std::string text =
      fmt::format("spec = '{}'\n[party]\n", in_repository("examples/pay/pay_via_check.rp"));
  for (const auto& [key, value] : settings) text += fmt::format("{} = {}\n", key, value);
  write("deployment.toml", text);
}

std::string Site::make_key(const std::string& name) const {
  const Finished made = run_process({built("reparley"), "keygen", path_of(name + ".key")});
  if (made.status != 0) throw std::runtime_error(made.err);
  return made.out.substr(0, made.out.find('\n'));
}

Site::Settings Site::with_keys(Settings settings) const {
  for (const std::string party : {"alice", "bank", "bob"}) {
    if (contents_of(path_of(party + ".key")).empty()) make_key(party);
    settings.emplace(party + ".key", "{ file = '{name}.key.pub' }");
    settings.emplace(party + ".secret", "{ file = '{name}.key' }");
  }
  return settings;
}

std::vector<std::string> Site::command(const std::string& verb,
                                       const std::vector<std::string>& options) const {
  std::vector<std::string> words{built("reparley"), verb, path_of("deployment.toml")};
  words.insert(words.end(), options.begin(), options.end());
  return words;
}

std::vector<std::string> under_limit(const std::string& limit, std::vector<std::string> command) {
  command.insert(command.begin(), {"sh", "-c", "ulimit " + limit + R"( && exec "$@")", "sh"});
  return command;
}

pid_t kill_party(const Process& run, const std::string& party, pid_t earlier) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  for (; std::chrono::steady_clock::now() < deadline; std::this_thread::yield()) {
    std::istringstream children(contents_of(fmt::format("/proc/{0}/task/{0}/children", run.id())));
    for (pid_t child = 0; children >> child;) {
      const std::string words = contents_of(fmt::format("/proc/{}/cmdline", child));
      if (child == earlier || words.find("--party=" + party) == std::string::npos) continue;
      kill(child, SIGKILL);
      return child;
    }
  }
  throw std::runtime_error("the party has no process");
}

std::string unused_address() {
  return Socket(Socket::Kind::pull, {}).listen({"tcp://127.0.0.1:*"})->text;
}

std::string text_at(const Json& object, std::string_view key) {
  return object.find(key).value_or(Json()).as_string().value_or("");
}

}  // namespace reparley::testing
