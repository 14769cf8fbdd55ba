#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "support/json.hpp"
#include "testing/process.hpp"
#include "testing/scratch_folder.hpp"

namespace reparley::testing {

/// A bare ZeroMQ DEALER. It throws if it has to wait for a minute.
class Dealer {
 public:
  /// With a `secret`, it is a CURVE client of the chain that has `chain_key`.
  explicit Dealer(const std::string& address, const std::string& secret = "",
                  const std::string& chain_key = "");
  ~Dealer();

  void send(const std::string& frame);
  void send_parts(const std::string& first, const std::string& second);
  Json receive();

 private:
  struct Socket;

  std::unique_ptr<Socket> socket_;
};

/// `reparley run`, once it is ready.
class Running : public Process {
 public:
  explicit Running(const std::vector<std::string>& command);

  /// From the ready line, such as "alice.agent".
  std::string address(const std::string& name) const;
};

/// A folder with a deployment of PayViaCheck on free ports: alice pays bob through bank.
class Site : public ScratchFolder {
 public:
  /// TOML values that add to the deployment or replace its own, by keys such as "alice.acks".
  using Settings = std::map<std::string, std::string>;

  explicit Site(const Settings& settings = {}) { deploy(settings); }

  void deploy(Settings settings) const;

  /// Runs `reparley keygen NAME.key`, and gives the public key.
  std::string make_key(const std::string& name) const;

  /// `settings`, and for each party a key of its own.
  Settings with_keys(Settings settings = {}) const;

  /// `reparley VERB deployment.toml OPTIONS…`
  std::vector<std::string> command(const std::string& verb,
                                   const std::vector<std::string>& options = {}) const;
};

/// `command` after `ulimit LIMIT`.
std::vector<std::string> under_limit(const std::string& limit, std::vector<std::string> command);

/// Kills the child of `run` that hosts `party`, once there is one other than `earlier`.
pid_t kill_party(const Process& run, const std::string& party, pid_t earlier = 0);

/// On the loopback, with a port that was free a moment ago.
std::string unused_address();

/// The string under `key`, or "" if there is none.
std::string text_at(const Json& object, std::string_view key);

}  // namespace reparley::testing
