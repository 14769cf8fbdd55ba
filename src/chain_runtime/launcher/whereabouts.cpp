#include "chain_runtime/launcher/whereabouts.hpp"

#include <fmt/core.h>

#include "chain_runtime/transport/lock_file.hpp"
#include "support/json_builder.hpp"

namespace reparley {

std::string lock_of(const std::string& state_folder, const std::string& party) {
  return fmt::format("{}/{}.lock", state_folder, party);
}

std::string to_text(const Whereabouts& whereabouts) {
  const auto& [address, keys] = whereabouts.control;
  const Json control = ObjectBuilder()
                           .add("address", address.text)
                           .add("key", keys.server.text)
                           .add("secret", keys.own.reveal())
                           .build();
  return fmt::format("{}\n", encode(whereabouts.listening).with("control", control).text());
}

std::optional<Whereabouts> find_running(const std::string& state_folder, const std::string& party) {
  const auto json = Json::parse(LockFile::read_if_held(lock_of(state_folder, party)).value_or(""));
  if (!json) return std::nullopt;
  const Json control = json->find("control").value_or(Json());
  const auto text = [&](std::string_view key) {
    return control.find(key).value_or(Json()).as_string().value_or("");
  };
  const auto listening = decode_listening(*json);
  const auto address = parse_address(text("address"), "/");
  const auto key = PublicKey::parse(text("key"));
  const auto secret = SecretKey::parse(text("secret"));
  if (!listening || !address || !key || !secret) return std::nullopt;
  return Whereabouts{*listening, {*address, {*secret, *key}}};
}

}  // namespace reparley
