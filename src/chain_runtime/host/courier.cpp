#include "chain_runtime/host/courier.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/json_builder.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

std::string log_line(const JournalEntry& entry, const DeadLetter& letter) {
  const auto& [code, message] = letter.error;
  std::string line = fmt::format("error[{}]: dead letter {}", code, entry.entry);
  if (!entry.type.empty()) line += fmt::format(", `{}`", entry.type);
  if (entry.conversation) {
    line += fmt::format(" in \"{}\" of `{}`", abbreviated(*entry.conversation), *entry.engagement);
  }
  // The parser's own words quote the frame, and no part of a body belongs in a log.
  line += ": " + (code == "bad-json" ? "the frame is not valid JSON" : message);
  if (const Place& place = letter.place; place.file) {
    line += fmt::format(" ({}:{})", place.file->name, position_of(place).line);
  }
  return line;
}

std::string content_of(const Submission& submission) {
  if (submission.rejection) return submission.rejection->bytes;
  return ObjectBuilder()
      .add("type", submission.type)
      .add("engagement", submission.engagement)
      .add("conversation", submission.conversation)
      .add("meta", submission.payload.meta)
      .add("body", submission.payload.body)
      .text();
}

}  // namespace

Courier::Courier(const PartyContext& context, const Codec& codec, Journal& journal,
                 Outboxes& outboxes)
    : context_(context), codec_(codec), journal_(journal), outboxes_(outboxes) {}

Status Courier::can_post(const Outcome& outcome, const Conversation& conversation) const {
  const Engagement& engagement = *conversation.engagement;
  for (const Envelope& envelope : outcome.sends) {
    if (!engagement.parties[envelope.message->receiver].empty()) continue;
    return Error{"no-party",
                 fmt::format("the engagement `{}` has no party for the role `{}`",
                             engagement.name.text, envelope.message->declared->receiver.text)};
  }
  return {};
}

void Courier::post(const Outcome& outcome, const Conversation& conversation, std::uint64_t cause) {
  for (const CommitmentChange& change : outcome.changes) journal_.record(change, conversation);
  for (const Envelope& envelope : outcome.sends) send(envelope, conversation, cause);
  for (const Delivery& delivery : outcome.deliveries) deliver(delivery, conversation, cause);
  for (const auto& [event, after] : outcome.timers) {
    context_.store.set_timer({.engagement = conversation.engagement->name.text,
                              .conversation = conversation.name,
                              .event = codec_.encode(event)},
                             context_.now() + after);
  }
  for (const Held& held : outcome.expired) bury(held, conversation, cause);
}

void Courier::send(const Envelope& envelope, const Conversation& conversation,
                   std::uint64_t cause) {
  const Engagement& engagement = *conversation.engagement;
  const LinkItem item{engagement.name.text, conversation.name,
                      Letter{envelope, journal_.next_entry(), cause}};
  JournalEntry entry = journal_.draft(entry_kind::wire, *envelope.message, conversation);
  entry.cause = cause;
  entry.peer = engagement.parties[envelope.message->receiver];
  entry.seq = outboxes_.at(entry.peer).push(codec_.encode(item));
  journal_.record(std::move(entry));
}

void Courier::deliver(const Delivery& delivery, const Conversation& conversation,
                      std::uint64_t cause) {
  const Json item = ObjectBuilder()
                        .add("type", delivery.message->name())
                        .add("from", name_for_agent(delivery.message->sender))
                        .add("engagement", conversation.engagement->name.text)
                        .add("conversation", conversation.alias)
                        .add("meta", delivery.payload.meta)
                        .add("body", delivery.payload.body)
                        .build();
  JournalEntry entry = journal_.draft(entry_kind::deliver, *delivery.message, conversation);
  entry.cause = cause;
  entry.seq = outboxes_.at(agent_peer).push(item);
  journal_.record(std::move(entry));
}

void Courier::bury(const Event& event, const Progress& progress, const DeadLetter& letter,
                   const Origin& origin, const Conversation& conversation, std::uint64_t cause) {
  JournalEntry entry = journal_.draft(entry_kind::dead, subject_of(event), conversation);
  entry.cause = cause;
  Json content = codec_.encode(event);
  if (!progress.calls.empty()) content = content.with("calls", encode(progress.calls));
  keep(entry, letter, content.text());
  if (const auto* sent = std::get_if<AgentMessage>(&event)) {
    tell_agent(letter.error, context_.member.role, sent->type, conversation.alias);
  } else {
    tell_origin(origin, letter.error, conversation);
  }
}

void Courier::bury(const Held& expired, const Conversation& conversation, std::uint64_t cause) {
  const Error error{"join-expired",
                    fmt::format("`{}` was kept in `{}` for as long as allowed, and nothing took it",
                                expired.type, expired.name)};
  JournalEntry entry = journal_.draft(entry_kind::dead, expired.type, conversation);
  entry.cause = cause;
  keep(entry, {error}, codec_.encode(expired).text());
  tell_origin(expired.origin, error, conversation);
}

void Courier::bury(const Submission& submission, const Error& error) {
  const auto entry = journal_.draft(entry_kind::dead, abbreviated(submission.type.value_or("")));
  keep(entry, {error}, content_of(submission));
  tell_agent(error, context_.member.role, submission.type, submission.conversation);
}

void Courier::keep(JournalEntry entry, const DeadLetter& letter, std::string_view content) {
  entry.entry = journal_.record(entry);
  context_.store.keep_dead_letter(entry.entry, letter.error, content);
  context_.log(log_line(entry, letter));
  ++dead_letters_;
}

void Courier::tell_origin(const Origin& origin, const Error& error,
                          const Conversation& conversation) {
  const Engagement& engagement = *conversation.engagement;
  const Notice notice{conversation.version, context_.member.role, origin, error};
  const std::string& party = engagement.parties[origin.role];
  if (origin.role == context_.member.role) {
    report(notice, conversation);
  } else if (origin.message && !party.empty()) {
    outboxes_.at(party).push(
        codec_.encode(LinkItem{engagement.name.text, conversation.name, notice}));
  }
}

void Courier::report(const Notice& notice, const Conversation& conversation) {
  if (!notice.origin.message) return;
  tell_agent(notice.error, notice.at, notice.origin.message->name(), conversation.alias);
}

void Courier::tell_agent(const Error& error, RoleId at, const std::optional<std::string>& type,
                         const std::optional<std::string>& conversation) {
  if (!context_.member.speaks) return;
  const Json details = ObjectBuilder()
                           .add("code", error.code)
                           .add("message", error.message)
                           .add("at", name_for_agent(at))
                           .add("type", type)
                           .build();
  outboxes_.at(agent_peer)
      .push(ObjectBuilder().add("error", details).add("conversation", conversation).build());
}

bool Courier::is_congested(const Engagement& engagement) const {
  return std::ranges::any_of(engagement.parties, [&](const std::string& party) {
    const auto outbox = party.empty() ? outboxes_.end() : outboxes_.find(party);
    return outbox != outboxes_.end() && outbox->second.size() >= context_.member.limits.queue;
  });
}

const std::string& Courier::name_for_agent(RoleId role) const {
  return context_.program.role_name(role, *context_.member.speaks);
}

}  // namespace reparley
