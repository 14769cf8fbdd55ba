#include "chain_runtime/host/conversations.hpp"

#include <fmt/core.h>

#include "support/unicode.hpp"

namespace reparley {
namespace {

constexpr std::size_t longest_name = 1024;

}  // namespace

Conversations::Conversations(const PartyContext& context, const Codec& codec)
    : context_(context), codec_(codec) {}

Result<Conversation> Conversations::meant_by(const Submission& submission) const {
  const std::string& name = *submission.conversation;
  const auto& engagements = context_.member.engagements;
  const auto known = context_.store.conversation_called(name);
  if (known && submission.engagement.value_or(known->engagement) == known->engagement) {
    const auto engagement = engagement_called(known->engagement);
    if (!engagement) return engagement.error();
    return restored(**engagement, *known);
  }
  if (name.size() > longest_name) {
    return Error{"limit", fmt::format("a conversation's name has at most {} bytes", longest_name)};
  }
  if (!submission.engagement && engagements.size() != 1) {
    return Error{"engagement-needed",
                 fmt::format("`{}` is in {} engagements, so a message that opens a conversation "
                             "must name its `engagement`",
                             context_.name(), engagements.size())};
  }
  const auto engagement =
      submission.engagement ? engagement_called(*submission.engagement) : &engagements.front();
  if (!engagement) return engagement.error();
  return find(**engagement, name, context_.program.last_version());
}

Conversation Conversations::find(const Engagement& engagement, const std::string& name,
                                 VersionId version) const {
  const auto record = context_.store.conversation(engagement.name.text, name);
  if (record) return restored(engagement, *record);
  return {.engagement = &engagement, .name = name, .alias = name, .version = version};
}

void Conversations::save(Conversation& conversation) const {
  if (conversation.is_setup()) return;
  if (!std::exchange(conversation.stored, true)) conversation.alias = free_alias(conversation);
  context_.store.save({.engagement = conversation.engagement->name.text,
                       .name = conversation.name,
                       .alias = conversation.alias,
                       .version = context_.program.version(conversation.version).name(),
                       .state = codec_.encode(conversation.state)},
                      context_.now());
}

Result<const Engagement*> Conversations::engagement_called(const std::string& name) const {
  if (const Engagement* engagement = find_named(context_.member.engagements, name))
    return engagement;
  return Error{"unknown-engagement",
               fmt::format("`{}` is in no engagement `{}`", context_.name(), abbreviated(name))};
}

Conversation Conversations::restored(const Engagement& engagement,
                                     const ConversationRecord& record) const {
  const auto version = context_.program.find_version(record.version);
  if (!version) throw DamagedStore("a conversation has an unknown version");
  return {.engagement = &engagement,
          .name = record.name,
          .alias = record.alias,
          .version = *version,
          .state = intact(codec_.decode_conversation(record.state)),
          .stored = true};
}

std::string Conversations::free_alias(const Conversation& conversation) const {
  std::string alias = conversation.name;
  while (context_.store.conversation_called(alias))
    alias += "~" + conversation.engagement->name.text;
  return alias;
}

}  // namespace reparley
