#include "agents/scripted_chain.hpp"

#include <stdexcept>

#include "support/json_builder.hpp"

namespace reparley::agents {

ScriptedChain::ScriptedChain() { start(); }

// Only the end of its context says when a socket has let go of its port.
void ScriptedChain::stop() {
  socket_.close();
  context_.reset();
}

void ScriptedChain::start() {
  socket_ = zmq::socket_t(context_.emplace(), zmq::socket_type::dealer);
  socket_.set(zmq::sockopt::linger, 0);
  socket_.set(zmq::sockopt::rcvtimeo, static_cast<int>(patience.count()));
  socket_.set(zmq::sockopt::sndtimeo, static_cast<int>(patience.count()));
  socket_.bind(address_);
  address_ = socket_.get(zmq::sockopt::last_endpoint);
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
