#include "chain_runtime/edges/native/frames.hpp"

#include <algorithm>

#include "chain_runtime/codec/link_frame.hpp"
#include "chain_runtime/codec/parcel_items.hpp"
#include "dsl/loader.hpp"
#include "support/json.hpp"
#include "targets.hpp"

namespace reparley::fuzz {
namespace {

/// Reading trusts the validator, so this reads every part of what that has passed.
void check_parts(const Json& json) {
  const auto again = Json::parse(json.text());
  require(again && *again == json, "a part of valid JSON is not valid");
  if (const auto text = json.as_string()) {
    require(Json::string(*text).as_string() == text, "a string does not read back");
  }
  for (const Json& element : json.elements()) check_parts(element);
  for (const auto& [key, value] : json.members()) {
    require(json.find(key) == value, "a member is not found by its key");
    check_parts(value);
  }
}

void check_json(std::string_view bytes) {
  const auto json = Json::parse(bytes);
  if (!json) return;
  require(json->depth() <= Json::default_max_depth, "JSON is deeper than the limit");
  check_parts(*json);
}

bool is_agent_frame(std::string_view bytes) {
  const AgentInput input = read_agent_frame({std::string(bytes)}, {});
  const auto* submission = std::get_if<Submission>(&input);
  if (submission == nullptr) return true;
  if (submission->rejection) {
    require(submission->rejection->bytes == bytes, "a refused frame is not kept as it came");
    return false;
  }
  require(submission->type && submission->conversation, "a message lacks what it needs");
  check_parts(submission->payload.body);
  return true;
}

const Program& program() {
  static const Program compiled = [] {
    Diagnostics diagnostics;
    const SourceFile file{"pay.rp", R"(protocol Pay {
      role Payer, Payee; prop promise, pay; commitment Cpay = C(Payer, Payee, promise, pay);
      message Payer -> Payee : promiseMsg means {promise, CREATE(Cpay)};
              Payer -> Payee : [promise] payMsg means {pay}; })"};
    return Program({.versions = parse_specification(file, diagnostics)->protocols});
  }();
  return compiled;
}

bool holds_items(const Parcel& parcel) {
  static const Codec codec(program());
  ItemReader reader(codec, parcel.items);
  for (std::size_t position = 0; position < parcel.count(); ++position) {
    const auto item = reader.read(position);
    if (!item) return false;
    const auto again = codec.decode_item(codec.encode(*item));
    require(again && *again == *item, "a link's item does not read back");
  }
  return true;
}

bool is_link_frame(std::string_view bytes) {
  const auto frame = decode_link_frame(bytes);
  if (!frame) return false;
  const auto again = decode_link_frame(encode(*frame));
  require(again && *again == *frame, "a link's frame does not read back");
  return std::ranges::all_of(frame->parcels, holds_items);
}

}  // namespace

bool frames(std::string_view bytes) {
  check_json(bytes);
  const bool from_agent = is_agent_frame(bytes);
  return is_link_frame(bytes) || from_agent;
}

}  // namespace reparley::fuzz
