#pragma once

#include "dsl/grammar/chain.hpp"
#include "dsl/grammar/protocol.hpp"

namespace reparley::dsl::grammar {

// clang-format off
struct BracedMessage : InBraces<seq<Message, opt<Ahead<Sign<";">>, Sign<";">>>> {};
struct Argument : sor<BracedMessage, Expression> {};
struct Option : Make<NodeKind::option, Ahead<Label, Sign<":">>, Name, Sign<":">, Argument> {};
struct Step : Make<NodeKind::step, Name, InParentheses<Items<sor<Option, Argument>>>> {};

struct RoleMapping : Make<NodeKind::role_mapping, Word<"role">, Name, Sign<"->">, Name> {};
struct Mapping : Make<NodeKind::mapping, Name, Sign<"->">, list<Name, Sign<"&">>> {};
struct Map : seq<Word<"map">, list_tail<sor<RoleMapping, Mapping>, Sign<",">>> {};

// Declarations go on until a statement of another kind starts.
struct StepStart : seq<Label, Sign<"(">> {};
struct MigrationWord : Word<"map", "prop", "commitment", "chain"> {};
struct OtherStatement : sor<seq<Before<MigrationWord>, Ahead<Label, Label>>, Ahead<StepStart>> {};
struct Declarations : sor<Section<"prop", PropStatement, OtherStatement>,
                          Section<"commitment", CommitmentStatement, OtherStatement>> {};

struct MigrationStatement : sor<seq<sor<Step, Map>, EndOfStatement>,
                                seq<NotAhead<StepStart>, Declarations>, Chain> {};
struct Migration : Make<NodeKind::migration, Word<"migration">, Name, Word<"from">, Name,
                        Word<"to">, Name, Block<MigrationStatement>> {};
// clang-format on

}  // namespace reparley::dsl::grammar
