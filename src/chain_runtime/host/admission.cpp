#include "chain_runtime/host/admission.hpp"

#include <fmt/core.h>

#include "support/unicode.hpp"

namespace reparley {

Admission::Admission(const PartyContext& context, const Codec& codec,
                     const Conversations& conversations, Journal& journal, Courier& courier,
                     Dispatcher& dispatcher)
    : context_(context),
      codec_(codec),
      conversations_(conversations),
      journal_(journal),
      courier_(courier),
      dispatcher_(dispatcher) {}

bool Admission::admit(const Submission& submission) {
  auto conversation =
      submission.rejection ? submission.rejection->error : conversations_.meant_by(submission);
  if (!conversation) {
    courier_.bury(submission, conversation.error());
    return true;
  }
  // What is set aside may be waiting for this very answer in "".
  if (!conversation->is_setup() && must_hold_back(*conversation->engagement)) return false;
  const MessageRule* message =
      context_.program.find_message(*context_.member.speaks, *submission.type);
  const auto entry = journal_.record(
      message ? journal_.draft(entry_kind::send, *message, *conversation)
              : journal_.draft(entry_kind::send, abbreviated(*submission.type), *conversation));
  dispatcher_.dispatch(AgentMessage{*submission.type, submission.payload, entry},
                       *std::move(conversation), entry);
  return true;
}

bool Admission::must_hold_back(const Engagement& engagement) {
  const std::size_t limit = context_.member.limits.queue;
  if (!courier_.is_congested(engagement) && dispatcher_.events_waiting(engagement) < limit)
    return false;
  if (known_to_congest_.insert(&engagement).second) {
    context_.log(
        fmt::format("warning[queue-full]: a queue of `{}` has reached its limit of {}; the agent "
                    "is held back whenever it has",
                    engagement.name.text, limit));
  }
  return true;
}

Status Admission::admit(const std::string& peer, const Json& encoded) {
  auto item = codec_.decode_item(encoded);
  if (!item) return item.error();
  const auto engagement = conversations_.engagement_called(item->engagement);
  if (!engagement) return engagement.error();
  return std::visit(
      [&](auto& content) {
        return take(peer, **engagement, item->conversation, std::move(content));
      },
      item->content);
}

Status Admission::take(const std::string& peer, const Engagement& engagement,
                       const std::string& name, Letter letter) {
  const MessageRule& message = *letter.envelope.message;
  if (Status fits = check_ends(engagement, peer, message.sender, message.receiver); !fits)
    return fits;
  hop_meter_.charge(letter.envelope, engagement.name.text);
  Conversation conversation = conversations_.find(engagement, name, message.version);
  JournalEntry arrival = journal_.draft(entry_kind::arrival, message, conversation);
  arrival.cause = letter.entry;
  arrival.peer = peer;
  const auto entry = journal_.record(std::move(arrival));
  dispatcher_.dispatch(std::move(letter.envelope), std::move(conversation), entry);
  return {};
}

Status Admission::take(const std::string& peer, const Engagement& engagement,
                       const std::string& name, const Notice& notice) {
  if (Status fits = check_ends(engagement, peer, notice.at, notice.origin.role); !fits) return fits;
  courier_.report(notice, conversations_.find(engagement, name, notice.version));
  return {};
}

Status Admission::check_ends(const Engagement& engagement, const std::string& peer, RoleId sender,
                             RoleId receiver) const {
  const auto miscast = [&](const char* code, const std::string& party, RoleId role) {
    return Error{
        code,
        fmt::format("in the deployment of `{}`, `{}` does not play `{}` in `{}`", context_.name(),
                    party, context_.program.role_name(role, context_.program.last_version()),
                    engagement.name.text)};
  };
  if (engagement.parties[sender] != peer) return miscast("wrong-sender", peer, sender);
  if (receiver != context_.member.role) return miscast("wrong-receiver", context_.name(), receiver);
  return {};
}

}  // namespace reparley
