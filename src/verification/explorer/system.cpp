#include "verification/explorer/system.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace reparley::explorer {

System::System(Setting setting, Budget& budget)
    : setting_(std::move(setting)), table_(setting_, budget), links_into_(setting_.roles()) {
  std::set<Link> links;
  for (const MessageRule& each : setting_.wire().messages)
    links.insert({each.sender, each.receiver});
  links_.assign(links.begin(), links.end());
  for (std::size_t link = 0; link < links_.size(); ++link)
    links_into_[links_[link].to].push_back(link);
}

System::State System::initial_state() {
  State state(width(), queues_.insert({}).first);
  for (RoleId role = 0; role < setting_.roles(); ++role) state[role] = table_.first_state_of(role);
  return state;
}

std::optional<std::size_t> System::link_between(RoleId from, RoleId to) const {
  const auto found = std::ranges::lower_bound(links_, Link{from, to});
  if (found == links_.end() || *found != Link{from, to}) return std::nullopt;
  return found - links_.begin();
}

std::optional<Move> System::next_start(const State& state) const {
  if (setting_.roles() == 0 || party(state, setting_.roles() - 1).state.started)
    return std::nullopt;
  RoleId role = 0;
  while (party(state, role).state.started) ++role;
  return Move{.kind = Move::Kind::start, .role = role};
}

void System::add_moves(const State& state, RoleId role, Moves& moves) const {
  for (const std::size_t link : links_into_[role]) {
    if (queue(state, link).empty()) continue;
    moves.push_back({.kind = Move::Kind::arrive, .role = role, .from = links_[link].from});
  }
  const Party& own = party(state, role);
  if (!own.state.inbox.empty()) moves.push_back({.kind = Move::Kind::read, .role = role});
  moves.insert(moves.end(), own.timeouts.begin(), own.timeouts.end());
  moves.insert(moves.end(), own.sends.begin(), own.sends.end());
}

Moves System::all_moves(const State& state) const {
  if (const auto start = next_start(state)) return {*start};
  Moves moves;
  for (RoleId role = 0; role < setting_.roles(); ++role) add_moves(state, role, moves);
  return moves;
}

bool System::has_work(const State& state, RoleId role) const {
  const auto is_busy = [&](std::size_t link) { return !queue(state, link).empty(); };
  const Party& own = party(state, role);
  return !own.state.inbox.empty() || !own.timeouts.empty() ||
         std::ranges::any_of(links_into_[role], is_busy);
}

std::span<const Turn> System::turns(const State& state, const Move& move) {
  return table_.turns(state[move.role], move, arriving(state, move));
}

void System::apply(State& state, const Move& move, const Turn& turn) {
  const auto store = [&](std::size_t link) {
    state[setting_.roles() + link] = queues_.insert(scratch_).first;
  };
  state[move.role] = turn.next;
  if (move.kind == Move::Kind::arrive) {
    const std::size_t link = *link_between(move.from, move.role);
    scratch_.assign(queue(state, link).begin() + 1, queue(state, link).end());
    store(link);
  }
  for (const ParcelId sent : turn.sends) {
    const std::size_t link = *link_between(move.role, table_.envelope(sent).message->receiver);
    scratch_.assign(queue(state, link).begin(), queue(state, link).end());
    scratch_.push_back(sent);
    store(link);
  }
}

void System::show(const State& state, const Move& move, const PartyStep::Observer& observer) {
  table_.show(state[move.role], move, arriving(state, move), observer);
}

Facts System::global_facts(const State& state, ConversationId conversation) const {
  Facts facts;
  for (RoleId role = 0; role < setting_.roles(); ++role) {
    facts.merge(party(state, role).state.engagement.setup.known);
    facts.merge(party(state, role).state.conversation(conversation).known);
  }
  return facts;
}

ParcelId System::arriving(const State& state, const Move& move) const {
  if (move.kind != Move::Kind::arrive) return 0;
  return queue(state, *link_between(move.from, move.role)).front();
}

}  // namespace reparley::explorer
