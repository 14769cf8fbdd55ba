#include "agents/client/frames.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "support/json.hpp"
#include "support/json_builder.hpp"
#include "support/unicode.hpp"

namespace reparley::agents {
namespace {

/// Names do not count towards a message's size, so this keeps its frame near that size.
constexpr std::size_t max_name_bytes = 1024;

/// Chains can nest a body deeper than it was sent, and other agents may have higher limits.
constexpr std::size_t least_readable_depth = 1024;

std::string_view checked_name(std::string_view part, std::string_view name) {
  if (name.empty()) throw Error("bad-message", fmt::format("a message needs a {}", part));
  if (find_invalid_utf8(name)) {
    throw Error("bad-message", fmt::format("the {} of a message is not UTF-8", part));
  }
  if (name.size() > max_name_bytes) {
    throw Error("limit", fmt::format("the {} of a message is over {} bytes", part, max_name_bytes));
  }
  return name;
}

Json checked_json(std::string_view part, std::string_view text, const ClientOptions& options) {
  Result<Json> json = Json::parse(text, options.max_depth);
  if (json) return *std::move(json);
  throw Error(json.error().code,
              fmt::format("in the {} of a message: {}", part, json.error().message));
}

Json checked_meta(std::string_view text, const ClientOptions& options) {
  Json meta = checked_json("meta", text, options);
  if (meta.kind() == Json::Kind::object) return meta;
  throw Error("bad-message",
              fmt::format("the meta of a message is {}, not an object", describe(meta.kind())));
}

void check_size(const Message& message, const ClientOptions& options) {
  const std::size_t size = message.body.size() + message.meta.size();
  if (size <= options.max_bytes) return;
  throw Error("limit",
              fmt::format("a message has {} bytes, and the limit is {}", size, options.max_bytes));
}

/// An object's members, found in one pass over its text.
class Fields {
 public:
  explicit Fields(const Json& object) : members_(object.members()) {}

  const Json* find(std::string_view key) const {
    const auto member = std::ranges::find(members_, key, &JsonMember::key);
    return member == members_.end() ? nullptr : &member->value;
  }

  std::string string(std::string_view key) const {
    const Json* value = find(key);
    return value != nullptr ? value->as_string().value_or("") : "";
  }

  std::optional<std::uint64_t> number(std::string_view key) const {
    const Json* value = find(key);
    const auto number = value != nullptr ? value->as_integer() : std::nullopt;
    if (!number || *number < 0) return std::nullopt;
    return *number;
  }

 private:
  std::vector<JsonMember> members_;
};

std::optional<Position> position_at(const Fields& frame, std::string_view key) {
  const auto seq = frame.number(key);
  if (!seq) return std::nullopt;
  return Position{frame.string("stream"), *seq};
}

DeadLetter dead_letter_in(const Fields& frame, const Fields& error) {
  return {.code = error.string("code"),
          .reason = error.string("message"),
          .at = error.string("at"),
          .type = error.string("type"),
          .conversation = frame.string("conversation")};
}

Message delivery_in(const Fields& frame, std::string type) {
  Message message{.type = std::move(type),
                  .conversation = frame.string("conversation"),
                  .engagement = frame.string("engagement"),
                  .from = frame.string("from")};
  if (const Json* body = frame.find("body")) message.body = body->text();
  if (const Json* meta = frame.find("meta")) message.meta = meta->text();
  return message;
}

std::optional<Incoming> content_of(const Fields& frame) {
  if (std::string type = frame.string("type"); !type.empty()) {
    return delivery_in(frame, std::move(type));
  }
  const Json* error = frame.find("error");
  if (error == nullptr || error->kind() != Json::Kind::object) return std::nullopt;
  return dead_letter_in(frame, Fields(*error));
}

}  // namespace

std::string message_frame(const Message& message, const Position& position,
                          const ClientOptions& options) {
  check_size(message, options);
  ObjectBuilder frame;
  frame.add("type", checked_name("type", message.type));
  frame.add("conversation", checked_name("conversation", message.conversation));
  if (!message.engagement.empty()) {
    frame.add("engagement", checked_name("engagement", message.engagement));
  }
  frame.add("stream", position.stream).add("seq", position.seq);
  if (!message.meta.empty()) frame.add("meta", checked_meta(message.meta, options));
  return frame.add("body", checked_json("body", message.body, options)).text();
}

std::string ack_frame(const Position& position) {
  return ObjectBuilder().add("ack", position.seq).add("stream", position.stream).text();
}

ChainFrame read_frame(std::string_view text, const ClientOptions& options) {
  const auto frame = Json::parse(text, std::max(options.max_depth, least_readable_depth) + 1);
  if (frame) {
    const Fields fields(*frame);
    return {.ack = position_at(fields, "ack"),
            .position = position_at(fields, "seq"),
            .content = content_of(fields),
            .acked = fields.number("acked")};
  }
  if (frame.error().code != "limit") return {};
  throw Error("limit", fmt::format("in a frame from the chain: {}", frame.error().message));
}

}  // namespace reparley::agents
