#include "chain_runtime/host/journal.hpp"

#include <algorithm>

#include "support/overloaded.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

Json list_of(const std::vector<Name>& names) {
  std::vector<Json> elements;
  elements.reserve(names.size());
  for (const Name& name : names) elements.push_back(Json::string(name.text));
  return Json::list(elements);
}

}  // namespace

std::string subject_of(const Event& event) {
  return std::visit(Overloaded{[](const AgentMessage& sent) { return abbreviated(sent.type); },
                               [](const Envelope& envelope) { return envelope.message->name(); },
                               [](const Init& /*init*/) { return std::string("init"); },
                               [](const Deadline& deadline) { return deadline.commitment->name(); },
                               [](const Timeout& timeout) { return timeout.timer; },
                               [](const Expiry& expiry) { return expiry.slot; }},
                    event);
}

Journal::Journal(const PartyContext& context)
    : context_(context), last_entry_(context.store.last_entry()) {}

JournalEntry Journal::draft(std::string_view kind, std::string type, VersionId version) const {
  const std::string& role = context_.program.role_name(context_.member.role, version);
  return {.kind = std::string(kind),
          .version = context_.program.version(version).name(),
          .type = std::move(type),
          .sender = role,
          .receiver = role};
}

JournalEntry Journal::draft(std::string_view kind, std::string type) const {
  return draft(kind, std::move(type), context_.program.last_version());
}

JournalEntry Journal::draft(std::string_view kind, std::string type,
                            const Conversation& conversation) const {
  JournalEntry entry = draft(kind, std::move(type), conversation.version);
  entry.engagement = conversation.engagement->name.text;
  entry.conversation = conversation.name;
  return entry;
}

JournalEntry Journal::draft(std::string_view kind, const MessageRule& message,
                            const Conversation& conversation) const {
  JournalEntry entry = draft(kind, message.name(), conversation);
  entry.sender = context_.program.role_name(message.sender, conversation.version);
  entry.receiver = context_.program.role_name(message.receiver, conversation.version);
  return entry;
}

std::uint64_t Journal::record(JournalEntry entry) {
  entry.entry = last_entry_ = std::max(last_entry_, entry.cause) + 1;
  entry.time = context_.now();
  context_.store.record(entry);
  return last_entry_;
}

void Journal::record(const CommitmentChange& change, const Conversation& conversation) {
  const CommitmentRule& commitment = *change.commitment;
  context_.store.record(
      CommitmentEvent{.entry = last_entry_,
                      .time = context_.now(),
                      .engagement = conversation.engagement->name.text,
                      .conversation = conversation.name,
                      .version = context_.program.version(commitment.version).name(),
                      .commitment = commitment.name(),
                      .debtors = list_of(commitment.declared->debtors),
                      .creditors = list_of(commitment.declared->creditors),
                      .state = std::string(name_of(change.state))});
}

}  // namespace reparley
