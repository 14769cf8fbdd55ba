#include "chain_runtime/launcher/release_requests.hpp"

#include <fmt/core.h>

#include "chain_runtime/codec/json_reader.hpp"
#include "support/json_builder.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

constexpr std::size_t longest_refusal = 400;

}  // namespace

Json encode(const DeployRequest& request) {
  return ObjectBuilder()
      .add("command", "deploy")
      .add("path", request.sources.path)
      .add("deployment", request.sources.deployment)
      .add("spec", request.sources.spec)
      .add("occasion", request.occasion)
      .add("trial", request.trial)
      .build();
}

Result<DeployRequest> decode_deploy_request(const Json& json) {
  return JsonReader::read(json, [](const JsonReader& in) {
    return DeployRequest{{in["path"].text(), in["deployment"].text(), in["spec"].text()},
                         in["occasion"].text(),
                         in["trial"].flag()};
  });
}

Json refusal_request(const Error& reason) {
  const std::string line = printable(fmt::format("{}: {}", reason.code, reason.message));
  return ObjectBuilder().add("command", "refuse-deploy").add("reason", line).build();
}

Result<std::string> decode_refusal_request(const Json& json) {
  return JsonReader::read(
      json, [](const JsonReader& in) { return abbreviated(in["reason"].text(), longest_refusal); });
}

Json rollback_request() { return ObjectBuilder().add("command", "rollback").build(); }
Json offer_request() { return ObjectBuilder().add("command", "offer").build(); }

Json encode(const Offer& offer) {
  return ObjectBuilder()
      .add("party", offer.party)
      .add("version", offer.version)
      .add("digest", offer.digest)
      .add("before", offer.before)
      .add("engagements", Json::strings(offer.engagements))
      .build();
}

Result<Offer> decode_offer(const Json& json) {
  return JsonReader::read(json, [](const JsonReader& in) {
    Offer offer{in["party"].text(), in["version"].text(), in["digest"].text()};
    if (const auto before = in.find("before")) offer.before = before->text();
    for (const JsonReader& each : in["engagements"].elements())
      offer.engagements.push_back(each.text());
    return offer;
  });
}

}  // namespace reparley
