#include "chain_runtime/host/progress.hpp"

#include "chain_runtime/codec/json_reader.hpp"
#include "support/json_builder.hpp"

namespace reparley {
namespace {

Progress::Call read_call(const JsonReader& in) {
  Progress::Call call{{in["id"].text(), in["procedure"].text(), in["arguments"].json()}};
  if (const auto result = in.json().find("result")) call.result.emplace(*result);
  return call;
}

Json encode_calls(const std::vector<Progress::Call>& calls) {
  std::vector<Json> list;
  list.reserve(calls.size());
  for (const auto& [request, result] : calls) {
    const Json asked = encode(request);
    list.push_back(result && *result ? asked.with("result", **result) : asked);
  }
  return Json::list(list);
}

}  // namespace

Json encode(const Request& request) {
  return ObjectBuilder()
      .add("id", request.id)
      .add("procedure", request.procedure)
      .add("arguments", request.arguments)
      .build();
}

Json encode(const Progress& progress) {
  std::vector<Json> draws;
  draws.reserve(progress.draws.size());
  for (const auto bits : progress.draws)
    draws.push_back(Json::integer(static_cast<std::int64_t>(bits)));
  return ObjectBuilder()
      .add("time", progress.time.time_since_epoch().count())
      .add("draws", Json::list(draws))
      .add("calls", encode_calls(progress.calls))
      .build();
}

Result<Progress> decode_progress(const Json& json) {
  return JsonReader::read(json, [](const JsonReader& in) {
    Progress progress{.time = Instant(Duration(in["time"].number()))};
    for (const JsonReader& bits : in["draws"].elements()) {
      progress.draws.push_back(static_cast<std::uint64_t>(bits.json().as_integer().value_or(0)));
    }
    for (const JsonReader& call : in["calls"].elements()) progress.calls.push_back(read_call(call));
    if (progress.calls.empty()) in.fail({"bad-frame", "an event has made no call"});
    return progress;
  });
}

}  // namespace reparley
