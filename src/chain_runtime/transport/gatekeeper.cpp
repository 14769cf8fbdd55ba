#include "chain_runtime/transport/gatekeeper.hpp"

#include <zmq_addon.hpp>

#include <array>
#include <csignal>
#include <iterator>
#include <vector>

namespace reparley {
namespace {

/// `ZMQ_ZAP_ENFORCE_DOMAIN`, which Debian's header leaves out. Without it, a socket admits every
/// key if nobody answers.
constexpr int refuse_if_unanswered = 93;

/// The parts of a question.
namespace zap {
enum Part { version, request_id, domain, address, routing_id, mechanism, key, parts };
}

std::optional<PublicKey> curve_key_in(const std::vector<zmq::message_t>& question) {
  constexpr std::size_t size = 32;
  std::array<char, size / 4 * 5 + 1> text{};
  if (question.size() != zap::parts || question[zap::mechanism].to_string_view() != "CURVE" ||
      question[zap::key].size() != size) {
    return std::nullopt;
  }
  return PublicKey{zmq_z85_encode(text.data(), question[zap::key].data<std::uint8_t>(), size)};
}

}  // namespace

Gatekeeper::Gatekeeper(zmq::context_t& context)
    : context_(context), questions_(context, zmq::socket_type::rep) {
  questions_.set(zmq::sockopt::linger, 0);
  questions_.bind("inproc://zeromq.zap.01");
  thread_ = std::thread([this] { serve(); });
}

Gatekeeper::~Gatekeeper() {
  context_.shutdown();
  thread_.join();
}

void Gatekeeper::guard(zmq::socket_t& socket, const std::shared_ptr<Gate>& gate) {
  const std::scoped_lock lock(mutex_);
  const std::string domain = std::to_string(gates_.size());
  gates_.emplace(domain, gate);
  socket.set(zmq::sockopt::zap_domain, domain);
  socket.set(zmq::sockopt::integral_option<refuse_if_unanswered, int>{}, 1);
  socket.set(zmq::sockopt::curve_server, true);
  socket.set(zmq::sockopt::curve_secretkey, gate->secret().reveal());
}

void Gatekeeper::serve() {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
  while (true) {
    try {
      answer_one();
    } catch (const zmq::error_t& error) {
      if (error.num() == ETERM) return;
      if (error.num() != EINTR) throw;
    }
  }
}

void Gatekeeper::answer_one() {
  std::vector<zmq::message_t> question;
  if (!zmq::recv_multipart(questions_, std::back_inserter(question))) return;
  const auto key = curve_key_in(question);
  const auto gate = gate_of(question.at(zap::domain).to_string());
  const std::string from = question.at(zap::address).to_string();
  const bool admitted =
      key && gate && gate->check(*key, from.empty() ? "a connection" : "a connection from " + from);
  const std::string user = admitted ? key->text : "";
  const std::array<zmq::const_buffer, 6> answer{
      zmq::str_buffer("1.0"),
      zmq::buffer(question[zap::request_id].to_string_view()),
      admitted ? zmq::str_buffer("200") : zmq::str_buffer("400"),
      zmq::str_buffer(""),
      zmq::buffer(user),
      zmq::str_buffer("")};
  zmq::send_multipart(questions_, answer);
}

std::shared_ptr<Gate> Gatekeeper::gate_of(const std::string& domain) {
  const std::scoped_lock lock(mutex_);
  const auto found = gates_.find(domain);
  return found == gates_.end() ? nullptr : found->second.lock();
}

}  // namespace reparley
