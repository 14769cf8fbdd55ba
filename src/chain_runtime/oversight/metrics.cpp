#include "chain_runtime/oversight/metrics.hpp"

#include <fmt/core.h>

#include <functional>
#include <initializer_list>

namespace reparley {
namespace {

/// The format has these three escapes, and no others.
std::string as_label_value(std::string_view text) {
  std::string value = "\"";
  for (const char byte : text) {
    if (byte == '\\' || byte == '"' || byte == '\n') value += '\\';
    value += byte == '\n' ? 'n' : byte;
  }
  return value + '"';
}

/// Writes one metric after another, since the samples of each must stand together.
class Exposition {
 public:
  using Labels = std::initializer_list<std::pair<std::string_view, std::string_view>>;

  explicit Exposition(const std::string& party) : party_(as_label_value(party)) {}

  /// The names of counters, and no others, end in `_total`.
  void begin(std::string_view name, std::string_view help) {
    name_ = fmt::format("reparley_{}", name);
    text_ += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name_, help,
                         name.ends_with("_total") ? "counter" : "gauge");
  }

  void sample(Labels labels, std::uint64_t value) {
    text_ += fmt::format("{}{{party={}", name_, party_);
    for (const auto& [label, text] : labels)
      text_ += fmt::format(",{}={}", label, as_label_value(text));
    text_ += fmt::format("}} {}\n", value);
  }

  void counts(std::string_view name, std::string_view help, std::string_view label,
              const Summary::Counts& counts) {
    begin(name, help);
    for (const auto& [key, count] : counts) sample({{label, key}}, count);
  }

  const std::string& text() const { return text_; }

 private:
  std::string party_;
  std::string name_;
  std::string text_;
};

void expose_versions(Exposition& out, const Summary& summary) {
  out.begin("version_offered", "1 for the version that the party offers, 0 for its others.");
  for (const std::string& version : summary.versions)
    out.sample({{"version", version}}, version == summary.offers ? 1 : 0);
  out.counts("deploys_total", "Starts with a new version, deploys, rollbacks and refused deploys.",
             "action", summary.deploys);
}

void expose_engagements(Exposition& out, const std::vector<Summary::Engagement>& engagements) {
  using Engagement = Summary::Engagement;
  const auto metric = [&](std::string_view name, std::string_view help, auto figure) {
    out.begin(name, help);
    for (const Engagement& each : engagements)
      out.sample({{"engagement", each.name}}, std::invoke(figure, each));
  };
  out.begin("engagement_info", "The version of new conversations.");
  for (const Engagement& each : engagements)
    out.sample({{"engagement", each.name}, {"version", each.version}}, 1);
  metric("engagement_awaited_parties", "Parties that keep it from the offered version.",
         [](const Engagement& each) { return each.waits_for.size(); });
  metric("engagement_set_aside_events", "Events that wait for init, a version or a call.",
         &Engagement::set_aside);
  metric("engagement_open_calls", "Calls of procedures that have no answer yet.",
         &Engagement::open_calls);
}

void expose_links(Exposition& out, const std::vector<Summary::Link>& links) {
  using Link = Summary::Link;
  const auto metric = [&](std::string_view name, std::string_view help, auto figure) {
    out.begin(name, help);
    for (const Link& link : links) out.sample({{"peer", link.peer}}, std::invoke(figure, link));
  };
  metric("link_queued_items_total", "Items queued for the peer.", &Link::queued);
  metric("link_received_items_total", "Items taken from the peer.", &Link::received);
  metric("link_waiting_items", "Items that the peer has not acknowledged.", &Link::waiting);
  metric("link_halted", "1 if the link is halted.",
         [](const Link& link) { return link.halted ? 1U : 0U; });
}

}  // namespace

std::string as_metrics(const PartyStatus& status) {
  const Summary& summary = status.summary.value();
  Exposition out(status.party);
  out.begin("agent_connected", "1 if the agent is connected.");
  if (status.agent_connected) out.sample({}, *status.agent_connected ? 1 : 0);
  out.begin("problem", "1 for the problem that the party has.");
  if (status.problem) out.sample({{"code", status.problem->code}}, 1);
  expose_versions(out, summary);
  expose_engagements(out, summary.engagements);
  expose_links(out, summary.links);
  out.counts("dead_letters", "Dead letters that are neither retried nor dropped.", "code",
             summary.dead_letters);
  out.counts("refusals_total", "Connections, frames and messages that were turned away.", "code",
             summary.refusals);
  return out.text();
}

}  // namespace reparley
