#pragma once

#include <cstddef>
#include <random>
#include <string>

#include "protocols/protocol.hpp"

namespace reparley::testing {

/// A random protocol, and the one that random steps, which verify, make of it. A seed gives one.
class RandomPair {
 public:
  RandomPair(unsigned seed, std::size_t steps);

  /// Both protocols, the second with its messages shuffled, and a migration with no steps.
  std::string unplanned();

  const std::string& steps() const { return steps_; }

 private:
  std::size_t pick(std::size_t count) { return generator_() % count; }
  std::string fresh(std::string_view stem) { return std::string(stem) + std::to_string(++names_); }
  std::string any_role() { return last_.roles[pick(last_.roles.size())].text; }
  const Message& any_message() { return last_.messages[pick(last_.messages.size())]; }

  std::string random_protocol();
  std::string random_step();
  std::string relay();
  std::string split();
  std::string join(bool in_a_row);
  bool try_step(const std::string& step);

  std::mt19937 generator_;
  int names_ = 0;
  std::string source_;
  std::string steps_;
  Protocol last_;
};

}  // namespace reparley::testing
