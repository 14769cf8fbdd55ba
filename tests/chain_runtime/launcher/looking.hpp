#pragma once

#include <gmock/gmock.h>

#include <chrono>
#include <sstream>
#include <string>
#include <vector>

#include "chain_runtime/launcher/site.hpp"

/// For tests of the commands that look at parties.
namespace reparley::testing {

/// What the command prints with `--format json`.
inline std::vector<Json> json_lines(std::vector<std::string> command) {
  command.insert(command.end(), {"--format", "json"});
  std::istringstream out(run_process(command).out);
  std::vector<Json> lines;
  for (std::string line; std::getline(out, line);) lines.push_back(*Json::parse(line));
  return lines;
}

inline std::vector<std::string> dead_command(const Site& site, const std::string& action,
                                             const std::vector<std::string>& options = {}) {
  auto words = site.command("dead", options);
  words.insert(words.begin() + 2, action);
  return words;
}

inline Json status_of(const Site& site, const std::string& party) {
  return json_lines(site.command("status", {"--party", party})).at(0);
}

/// The JSON text under `key`, or "" if there is none.
inline std::string json_at(const Json& object, std::string_view key) {
  const auto value = object.find(key);
  return value ? std::string(value->text()) : "";
}

/// Looks again and again, until it sees what `matcher` wants or a minute is over.
template <class Look, class Matcher>
void expect_soon(Look look, const Matcher& matcher) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  auto seen = look();
  while (!::testing::Value(seen, matcher) && std::chrono::steady_clock::now() < deadline)
    seen = look();
  EXPECT_THAT(seen, matcher);
}

}  // namespace reparley::testing
