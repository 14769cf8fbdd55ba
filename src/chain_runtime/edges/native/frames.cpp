#include "chain_runtime/edges/native/frames.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "support/json_builder.hpp"
#include "support/text_file.hpp"

namespace reparley {
namespace {

constexpr std::size_t longest_stream = 256;

/// The members of a frame that mean something.
struct Members {
  std::optional<Json> type, conversation, engagement, stream, seq, body, meta, ack;
};

Error bad_frame(std::string message) { return {"bad-frame", std::move(message)}; }

void add_members(Members& members, const Json& object) {
  using Place = std::pair<std::string_view, std::optional<Json> Members::*>;
  static constexpr std::array places{
      Place{"type", &Members::type},     Place{"conversation", &Members::conversation},
      Place{"stream", &Members::stream}, Place{"seq", &Members::seq},
      Place{"body", &Members::body},     Place{"engagement", &Members::engagement},
      Place{"meta", &Members::meta},     Place{"ack", &Members::ack}};
  for (JsonItems items(object); items.next();) {
    const std::string_view key = items.key();
    const auto* place = std::ranges::find_if(places, [&](const Place& each) {
      return each.first.size() == key.size() && each.first == key;
    });
    if (place != places.end() && !(members.*place->second)) members.*place->second = items.value();
  }
}

/// The `,` or `}` that ends the member at the start of `text`. Any bytes will do, and any depth.
std::size_t end_of_member(std::string_view text) {
  std::size_t depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\\') ++at;
    if (c == '"') quoted = !quoted;
    if (quoted) continue;
    if (depth == 0 && (c == ',' || c == '}')) return at;
    if (c == '{' || c == '[') ++depth;
    if (depth > 0 && (c == '}' || c == ']')) --depth;
  }
  return std::string_view::npos;
}

/// The short, flat members of a frame that is not valid as a whole. Its `seq` above all: the agent
/// would send the frame for ever if it could not be acknowledged.
Members salvaged_members(std::string_view frame) {
  constexpr std::size_t longest_member = 4096;
  constexpr int most_members = 64;
  Members members;
  std::size_t end = frame.find('{');
  for (int read = 0; read < most_members && end < frame.size() && frame[end] != '}'; ++read) {
    frame.remove_prefix(end + 1);
    end = end_of_member(frame);
    if (end > longest_member) continue;
    const auto member = Json::parse(fmt::format("{{{}}}", frame.substr(0, end)), 1);
    if (member) add_members(members, *member);
  }
  return members;
}

/// Many languages write `null` for an option that is not set, so that counts as absent.
bool is_given(const std::optional<Json>& member) {
  return member && member->kind() != Json::Kind::null;
}

std::optional<std::string> text(const std::optional<Json>& member) {
  return member ? member->as_string() : std::nullopt;
}

std::optional<std::uint64_t> number(const std::optional<Json>& member) {
  const auto value = member ? member->as_integer() : std::nullopt;
  if (!value || *value < 0) return std::nullopt;
  return *value;
}

Submission submission_of(const Members& members) {
  Submission result{text(members.type), text(members.conversation), text(members.engagement)};
  auto stream = text(members.stream);
  const std::uint64_t seq = number(members.seq).value_or(0);
  if (stream && stream->size() <= longest_stream && seq > 0)
    result.sequence = {*std::move(stream), seq};
  if (members.body) result.payload.body = *members.body;
  if (is_given(members.meta)) result.payload.meta = members.meta;
  return result;
}

Status check(const Submission& submission, const Members& members, const MessageLimits& limits) {
  if (!submission.type) return bad_frame("a message needs a `type`, as a string");
  if (!submission.conversation) return bad_frame("a message needs a `conversation`, as a string");
  if (!submission.engagement && is_given(members.engagement)) {
    return bad_frame("`engagement` must be a string");
  }
  if (!submission.sequence && (is_given(members.stream) || is_given(members.seq))) {
    return bad_frame(
        fmt::format("`stream`, a string of up to {} bytes, goes with `seq`, a whole "
                    "number from 1",
                    longest_stream));
  }
  const Payload& payload = submission.payload;
  if (payload.meta && payload.meta->kind() != Json::Kind::object) {
    return bad_frame("`meta` must be an object");
  }
  if (payload.size() > limits.bytes) {
    return Error{"limit", fmt::format("the message has {} bytes, and the limit is {}",
                                      payload.size(), describe_size(limits.bytes))};
  }
  return {};
}

Result<Json> parse_frame(const Socket::Message& message, const MessageLimits& limits) {
  if (message.multipart) return bad_frame("a message must be one frame, and this has several");
  if (message.bytes.empty()) return bad_frame("the frame is empty");
  auto frame = Json::parse(message.bytes, limits.depth + 1);
  if (!frame && frame.error().code == "limit") {
    return Error{"limit", fmt::format("the body is nested more than {} deep", limits.depth)};
  }
  if (frame && frame->kind() != Json::Kind::object) {
    return bad_frame(fmt::format("a frame must be an object, not {}", describe(frame->kind())));
  }
  return frame;
}

Submission refused(Submission submission, Error error, std::string bytes) {
  submission.payload = {};
  submission.bytes = bytes.size();
  submission.rejection = {std::move(error), std::move(bytes)};
  return submission;
}

}  // namespace

AgentInput read_agent_frame(Socket::Message message, const MessageLimits& limits) {
  const auto frame = parse_frame(message, limits);
  if (!frame) {
    Submission salvaged = submission_of(salvaged_members(message.bytes));
    return refused(std::move(salvaged), frame.error(), std::move(message.bytes));
  }
  Members members;
  add_members(members, *frame);
  if (members.ack && !members.type) {
    if (const auto seq = number(members.ack)) return Receipt{*seq, text(members.stream)};
    return refused({}, bad_frame("`ack` must be a whole number"), std::move(message.bytes));
  }
  Submission submission = submission_of(members);
  if (const Status good = check(submission, members, limits); !good) {
    return refused(std::move(submission), good.error(), std::move(message.bytes));
  }
  submission.bytes = message.bytes.size();
  return submission;
}

std::string delivery_frame(const Json& item, const Placement& placement) {
  // The payload stays last. Only strings come before it, and inside those a quote is escaped.
  const std::string_view text = item.text();
  const std::size_t body = std::min(text.find(R"(,"body":)"), text.size() - 1);
  const std::size_t payload = std::min(text.substr(0, body).find(R"(,"meta":)"), body);
  constexpr std::size_t room_for_placement = 128;
  std::string frame;
  frame.reserve(text.size() + room_for_placement);
  frame.append(text.substr(0, payload)).append(R"(,"stream":)");
  append_json_string(frame, placement.sequence.stream);
  append_json_integer(frame.append(R"(,"seq":)"), placement.sequence.seq);
  if (placement.acked) append_json_integer(frame.append(R"(,"acked":)"), *placement.acked);
  frame.append(text.substr(payload));
  return frame;
}

std::string acknowledgement_frame(const Sequence& stored) {
  return ObjectBuilder().add("ack", stored.seq).add("stream", stored.stream).text();
}

}  // namespace reparley
