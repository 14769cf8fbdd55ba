#include "agents/client/endpoint.hpp"

#include <fmt/core.h>
#include <zmq.h>

#include <array>
#include <cstdlib>

#include "support/unicode.hpp"

namespace reparley::agents {
namespace {

constexpr std::size_t key_length = 40;
constexpr std::string_view secret_variable = "REPARLEY_AGENT_SECRET";

std::string variable_for(std::string variable, std::string_view chain) {
  if (!chain.empty()) variable += '_';
  const std::string name = upper_case(chain);
  for (std::string_view rest = name; const auto next = first_character(rest);) {
    const char c = rest.front();
    variable += (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ? c : '_';
    rest.remove_prefix(next->size);
  }
  return variable;
}

/// Without the blanks and the line end that come along from a file.
std::string given_or_set(std::string_view given, std::string_view variable) {
  const char* set = given.empty() ? std::getenv(std::string(variable).c_str()) : nullptr;
  std::string text(set != nullptr ? set : given);
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  text.erase(text.find_last_not_of(" \t\r\n") + 1);
  return text.erase(0, text.find_first_not_of(" \t\r\n"));
}

std::string address_of(std::string_view name, const ClientOptions& options) {
  if (!options.address.empty()) return options.address;
  const std::string variable = variable_for("REPARLEY_AGENT", name);
  if (variable == secret_variable) {
    throw Error("no-address", fmt::format("give the address of the chain `{}`, since {} is a key",
                                          name, variable));
  }
  if (std::string address = given_or_set("", variable); !address.empty()) return address;
  throw Error("no-address",
              fmt::format("{} is not set; set it to the address where this agent's chain listens, "
                          "such as tcp://127.0.0.1:7001, or let `reparley run` start the agent",
                          variable));
}

/// Quotes neither key, since the two may have been swapped.
void check_key(const std::string& key, std::string_view option, std::string_view variable) {
  if (key.empty()) {
    throw Error("bad-key", fmt::format("one key is given, and CURVE needs two; give `{}` or set {}",
                                       option, variable));
  }
  std::array<std::uint8_t, 32> bytes{};
  const bool whole = key.size() == key_length && key.find('\0') == std::string::npos;
  if (whole && zmq_z85_decode(bytes.data(), key.c_str()) != nullptr) return;
  throw Error("bad-key", fmt::format("`{}` (or {}) is not a key, which is {} characters of Z85",
                                     option, variable, key_length));
}

std::optional<Keys> keys_of(std::string_view name, const ClientOptions& options) {
  const std::string chain_variable = variable_for("REPARLEY_CHAIN_KEY", name);
  Keys keys{given_or_set(options.chain_key, chain_variable),
            given_or_set(options.secret_key, secret_variable)};
  // The secret in the environment may be there for another of the agent's chains.
  const bool has_own_secret = name.empty() ? !keys.secret.empty() : !options.secret_key.empty();
  if (keys.chain.empty() && !has_own_secret) return std::nullopt;
  check_key(keys.chain, "chain_key", chain_variable);
  check_key(keys.secret, "secret_key", secret_variable);
  std::array<char, key_length + 1> own{};
  if (zmq_curve_public(own.data(), keys.secret.c_str()) != 0) {
    throw Error("bad-key", "keys are given, and this build of ZeroMQ has no CURVE");
  }
  keys.own = own.data();
  return keys;
}

}  // namespace

Endpoint endpoint_of(std::string_view name, const ClientOptions& options) {
  return {address_of(name, options), keys_of(name, options)};
}

}  // namespace reparley::agents
