#include "cli/views/status_report.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "chain_runtime/store/records.hpp"
#include "cli/views/folded_table.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

constexpr std::size_t widest_status_reason = 300;

class StatusReport {
 public:
  explicit StatusReport(const Deployment& deployment) {
    for (const Deployment::Party& party : deployment.parties)
      tables_of_parties_[party.name.text] = party.table();
  }

  void add(const PartyStatus& status) {
    const Cell party = parties({status.party});
    add_party(party, status);
    if (!status.summary) return;
    const Summary& summary = *status.summary;
    if (summary.last_deploy) add_deploy(party, *summary.last_deploy);
    for (const auto& engagement : summary.engagements) add_engagement(party, engagement);
    for (const auto& link : summary.links) add_link(party, link);
    for (const auto& [code, count] : summary.dead_letters) {
      const auto marked = summary.awaiting_retry.find(code);
      dead_letters_.add(
          {party, Table::text(code), Table::count(count),
           Table::count(marked == summary.awaiting_retry.end() ? 0 : marked->second)});
    }
    for (const auto& [code, count] : summary.refusals)
      refusals_.add({party, Table::text(code), Table::count(count)});
  }

  std::string draw() const {
    std::string text;
    for (const Table* table :
         {&parties_, &problems_, &deploys_, &engagements_, &links_, &dead_letters_, &refusals_}) {
      const std::string drawn = table->draw();
      text += text.empty() || drawn.empty() ? drawn : "\n" + drawn;
    }
    return text;
  }

 private:
  using Table = FoldedTable;
  using Cell = Table::Cell;

  static std::string reason(std::string_view text) {
    return abbreviated(text, widest_status_reason);
  }

  void add_party(const Cell& party, const PartyStatus& status) {
    const auto& connected = status.agent_connected;
    const auto& summary = status.summary;
    const char* agent = connected == true ? "connected" : "not connected";
    parties_.add({party, Table::text(status.state), Table::text(connected ? agent : ""),
                  Table::text(summary ? fmt::to_string(fmt::join(summary->versions, ", ")) : ""),
                  Table::text(summary ? summary->offers : "")},
                 status.metrics.value_or(""));
    if (const auto& problem = status.problem)
      problems_.add({party, Table::text(problem->code)}, reason(problem->message));
  }

  void add_deploy(const Cell& party, const Summary::Deploy& deploy) {
    const std::string what = deploy.version ? deploy.action + " " + *deploy.version : deploy.action;
    deploys_.add({party, Table::text(what), Table::text(reason(deploy.reason.value_or("")))},
                 deploy.time);
  }

  void add_engagement(const Cell& party, const Summary::Engagement& engagement) {
    engagements_.add({party, Table::names({engagement.name}, family_of(engagement.name)),
                      Table::text(engagement.version), parties(engagement.waits_for),
                      Table::count(engagement.set_aside), Table::count(engagement.open_calls)});
  }

  void add_link(const Cell& party, const Summary::Link& link) {
    const Error halt = link.halted.value_or(Error{});
    links_.add({party, link.peer == agent_peer ? Table::text("(agent)") : parties({link.peer}),
                Table::count(link.queued), Table::count(link.waiting), Table::count(link.received),
                Table::text(halt.code)},
               reason(halt.message));
  }

  Cell parties(const std::vector<std::string>& names) const {
    std::set<std::string> tables;
    for (const std::string& name : names) {
      const auto known = tables_of_parties_.find(name);
      tables.insert(known == tables_of_parties_.end() ? name : known->second);
    }
    return Table::names(names, fmt::to_string(fmt::join(tables, " ")));
  }

  /// `pay.payer` for `pay.payer-7`. Either part may have a dot of its own.
  std::string family_of(const std::string& engagement) const {
    for (auto dot = engagement.find('.'); dot != std::string::npos;
         dot = engagement.find('.', dot + 1)) {
      const auto member = tables_of_parties_.find(engagement.substr(dot + 1));
      if (member != tables_of_parties_.end()) return engagement.substr(0, dot + 1) + member->second;
    }
    return engagement;
  }

  std::map<std::string, std::string> tables_of_parties_;
  Table parties_{{"party", "state", "agent", "has", "offers", "metrics"}};
  Table problems_{{"party", "problem", "reason"}};
  Table deploys_{{"party", "last change", "reason", "time"}};
  Table engagements_{
      {"party", "engagement", "new conversations", "waits for", "set aside", "open calls"}};
  Table links_{{"party", "link to", "queued", "waiting", "received", "halted", "reason"}};
  Table dead_letters_{{"party", "dead letters", "count", "awaiting retry"}};
  Table refusals_{{"party", "refusals", "count"}};
};

}  // namespace

std::string draw_status(const std::vector<PartyStatus>& statuses, const Deployment& deployment) {
  StatusReport report(deployment);
  for (const PartyStatus& status : statuses) report.add(status);
  return report.draw();
}

}  // namespace reparley
