#include "chain_runtime/launcher/household.hpp"

#include "chain_runtime/launcher/open_files.hpp"

namespace reparley {

Result<std::shared_ptr<const Setup>> Household::setup_of(const Sources& sources,
                                                         const std::string& occasion) {
  if (last_ && last_occasion_ == occasion && last_->sources == sources) return last_;
  auto setup = set_up(sources, files_->deployment.state, compile_);
  if (!setup) return setup;
  last_ = *setup;
  last_occasion_ = occasion;
  return setup;
}

Status Household::make_room(const Membership& member) const {
  std::size_t peers = member.peers.size();
  for (const auto& [party, count] : peers_) peers += party == member.name.text ? 0 : count;
  return make_room_for(peers_.size(), peers);
}

}  // namespace reparley
