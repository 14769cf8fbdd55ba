#include <fmt/core.h>
#include <reparley/error.hpp>

#include <utility>

namespace reparley::agents {
namespace {

std::string describe(const DeadLetter& letter) {
  std::string text = letter.type.empty() ? "a message" : letter.type;
  if (!letter.conversation.empty()) text += fmt::format(" in {}", letter.conversation);
  text += " was refused";
  if (!letter.at.empty()) text += fmt::format(" at {}", letter.at);
  return fmt::format("{}: {}", text, letter.reason);
}

}  // namespace

Error::Error(std::string code, const std::string& message)
    : std::runtime_error(message), code_(std::move(code)) {}

Refusal::Refusal(DeadLetter letter)
    : Error(letter.code, describe(letter)), letter_(std::move(letter)) {}

}  // namespace reparley::agents
