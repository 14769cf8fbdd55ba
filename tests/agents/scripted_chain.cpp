#include "agents/scripted_chain.hpp"

#include <zmq_addon.hpp>

#include <array>
#include <stdexcept>
#include <utility>

#include "support/json_builder.hpp"

namespace reparley::agents {

ScriptedChain::ScriptedChain(std::string secret_key) : secret_key_(std::move(secret_key)) {
  start();
}

// Only the end of its context says when a socket has let go of its port.
void ScriptedChain::stop() {
  socket_.close();
  zap_.close();
  context_.reset();
}

void ScriptedChain::start() {
  socket_ = zmq::socket_t(context_.emplace(), zmq::socket_type::dealer);
  socket_.set(zmq::sockopt::linger, 0);
  socket_.set(zmq::sockopt::rcvtimeo, static_cast<int>(patience.count()));
  socket_.set(zmq::sockopt::sndtimeo, static_cast<int>(patience.count()));
  if (!secret_key_.empty()) {
    zap_ = zmq::socket_t(*context_, zmq::socket_type::rep);
    zap_.set(zmq::sockopt::linger, 0);
    zap_.set(zmq::sockopt::rcvtimeo, static_cast<int>(patience.count()));
    zap_.bind("inproc://zeromq.zap.01");
    socket_.set(zmq::sockopt::curve_server, true);
    socket_.set(zmq::sockopt::curve_secretkey, secret_key_);
  }
  socket_.bind(address_);
  address_ = socket_.get(zmq::sockopt::last_endpoint);
}

std::string ScriptedChain::judge_key(bool admitted) {
  zmq::multipart_t request;
  if (!request.recv(zap_)) throw std::runtime_error("no agent has shown a key");
  zmq::multipart_t reply;
  const std::string id = request.peekstr(1);
  for (const std::string& part : std::array<std::string, 6>{"1.0", id, admitted ? "200" : "400"}) {
    reply.addstr(part);
  }
  reply.send(zap_);
  std::array<char, 41> key{};
  return zmq_z85_encode(key.data(), request.back().data<std::uint8_t>(), request.back().size());
}

void ScriptedChain::send(std::string_view frame) {
  if (!socket_.send(zmq::buffer(frame))) throw std::runtime_error("no agent has connected");
}

void ScriptedChain::deliver(std::string_view type, std::uint64_t seq, std::string_view stream) {
  ObjectBuilder frame;
  frame.add("type", type).add("conversation", "c").add("stream", stream).add("seq", seq);
  send(frame.text());
}

void ScriptedChain::acknowledge(const Json& frame) {
  send(ObjectBuilder().add("ack", frame.find("seq")).add("stream", frame.find("stream")).text());
}

Json ScriptedChain::receive() {
  zmq::message_t frame;
  if (!socket_.recv(frame)) throw std::runtime_error("the agent has fallen silent");
  return *Json::parse(frame.to_string_view());
}

std::optional<Json> ScriptedChain::try_receive(Timeout timeout) {
  zmq_pollitem_t item{.socket = socket_.handle(), .events = ZMQ_POLLIN};
  if (zmq_poll(&item, 1, timeout.count()) <= 0) return std::nullopt;
  return receive();
}

Json ScriptedChain::receive_seq(std::int64_t seq) {
  Json frame = receive();
  while (frame.find("seq") != Json::integer(seq)) frame = receive();
  return frame;
}

std::string member(const Json& frame, std::string_view key) {
  const auto value = frame.find(key);
  return value ? std::string(value->text()) : "";
}

}  // namespace reparley::agents
