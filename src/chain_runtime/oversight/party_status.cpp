#include "chain_runtime/oversight/party_status.hpp"

#include <fmt/format.h>

#include "chain_runtime/codec/json_reader.hpp"
#include "chain_runtime/store/records.hpp"
#include "support/json_builder.hpp"

namespace reparley {
namespace {

Json to_json(const Error& error) {
  return ObjectBuilder().add("code", error.code).add("message", error.message).build();
}

Json to_json(const Summary::Counts& counts) {
  ObjectBuilder out;
  for (const auto& [name, count] : counts) out.add(name, count);
  return out.build();
}

Json to_json(const Summary::Deploy& deploy) {
  return ObjectBuilder()
      .add("action", deploy.action)
      .add("time", deploy.time)
      .add("version", deploy.version)
      .add("reason", deploy.reason)
      .build();
}

Json to_json(const Summary::Engagement& engagement) {
  return ObjectBuilder()
      .add("engagement", engagement.name)
      .add("version", engagement.version)
      .add("waits_for", Json::strings(engagement.waits_for))
      .add("set_aside", engagement.set_aside)
      .add("open_calls", engagement.open_calls)
      .build();
}

Json to_json(const Summary::Link& link) {
  ObjectBuilder out;
  out.add("peer", link.peer)
      .add("queued", link.queued)
      .add("waiting", link.waiting)
      .add("received", link.received);
  if (link.halted) out.add("halted", to_json(*link.halted));
  return out.build();
}

template <class T>
Json to_json(const std::vector<T>& all) {
  ListBuilder list;
  for (const T& each : all) list.add(to_json(each));
  return list.take();
}

void add_summary(ObjectBuilder& out, const Summary& summary) {
  out.add("versions", Json::strings(summary.versions)).add("offers", summary.offers);
  if (summary.last_deploy) out.add("last_deploy", to_json(*summary.last_deploy));
  out.add("deploys", to_json(summary.deploys))
      .add("engagements", to_json(summary.engagements))
      .add("links", to_json(summary.links))
      .add("dead_letters", to_json(summary.dead_letters))
      .add("awaiting_retry", to_json(summary.awaiting_retry))
      .add("refusals", to_json(summary.refusals));
}

std::optional<std::string> text_if_any(const JsonReader& in, std::string_view key) {
  const auto member = in.find(key);
  return member ? std::optional(member->text()) : std::nullopt;
}

std::optional<Error> error_if_any(const JsonReader& in, std::string_view key) {
  const auto error = in.find(key);
  if (!error) return std::nullopt;
  return Error{(*error)["code"].text(), (*error)["message"].text()};
}

std::vector<std::string> texts_in(const JsonReader& list) {
  std::vector<std::string> texts;
  for (const JsonReader& each : list.elements()) texts.push_back(each.text());
  return texts;
}

Summary::Counts counts_in(const JsonReader& object) {
  Summary::Counts counts;
  for (const auto& [name, count] : object.members()) counts[name] = count.number();
  return counts;
}

Summary summary_in(const JsonReader& in) {
  Summary summary{.versions = texts_in(in["versions"]),
                  .offers = in["offers"].text(),
                  .deploys = counts_in(in["deploys"]),
                  .dead_letters = counts_in(in["dead_letters"]),
                  .awaiting_retry = counts_in(in["awaiting_retry"]),
                  .refusals = counts_in(in["refusals"])};
  if (const auto last = in.find("last_deploy")) {
    summary.last_deploy = {(*last)["action"].text(), (*last)["time"].text(),
                           text_if_any(*last, "version"), text_if_any(*last, "reason")};
  }
  for (const JsonReader& each : in["engagements"].elements()) {
    summary.engagements.push_back({each["engagement"].text(), each["version"].text(),
                                   texts_in(each["waits_for"]), each["set_aside"].number(),
                                   each["open_calls"].number()});
  }
  for (const JsonReader& each : in["links"].elements()) {
    summary.links.push_back({each["peer"].text(), each["queued"].number(), each["waiting"].number(),
                             each["received"].number(), error_if_any(each, "halted")});
  }
  return summary;
}

}  // namespace

void note_stranded(PartyStatus& status, bool has_agent,
                   const std::function<bool(const std::string& peer)>& has_peer) {
  if (status.problem || !status.summary) return;
  std::vector<std::string> gone;
  for (const Summary::Link& link : status.summary->links) {
    const bool is_agent = link.peer == agent_peer;
    if (link.waiting == 0 || (is_agent ? has_agent : has_peer(link.peer))) continue;
    gone.push_back(is_agent ? "an agent" : fmt::format("`{}`", link.peer));
  }
  if (gone.empty()) return;
  status.problem = {"stranded",
                    fmt::format("messages are kept for {}, whom the deployment no longer has; put "
                                "each back under its old name",
                                fmt::join(gone, ", "))};
}

Json encode(const PartyStatus& status) {
  ObjectBuilder out;
  out.add("party", status.party).add("state", status.state);
  if (status.problem) out.add("problem", to_json(*status.problem));
  out.add("agent_connected", status.agent_connected).add("metrics", status.metrics);
  if (status.summary) add_summary(out, *status.summary);
  return out.build();
}

Result<PartyStatus> decode_party_status(const Json& json) {
  return JsonReader::read(json, [](const JsonReader& in) {
    PartyStatus status{.party = in["party"].text(),
                       .state = in["state"].text(),
                       .problem = error_if_any(in, "problem"),
                       .metrics = text_if_any(in, "metrics")};
    if (const auto agent = in.find("agent_connected")) status.agent_connected = agent->flag();
    if (in.find("versions")) status.summary = summary_in(in);
    return status;
  });
}

}  // namespace reparley
