#pragma once

#include "dsl/grammar/expression.hpp"

namespace reparley::dsl::grammar {

// clang-format off
struct Init : Make<NodeKind::init, Word<"init">> {};
struct Sending : Make<NodeKind::sending, Word<"snd">, Name, opt<Word<"to">, Name>> {};
struct Receiving : Make<NodeKind::receiving,
                        Word<"rcv">, sor<Init, seq<Name, opt<Word<"from">, Name>>>> {};
struct Passage : sor<Sending, Receiving> {};

struct Edit : Make<NodeKind::edit, sor<seq<MessagePath, Sign<"=">, Expression>,
                                       seq<Word<"del">, MessagePath>>> {};
struct Edits : seq<Word<"with">, Block<seq<Edit, EndOfStatement>>> {};

struct Emission : Make<NodeKind::emission, Passage, opt<Edits>> {};
struct Assignment : Make<NodeKind::assignment, Word<"set">, Name, Sign<"=">, Expression> {};
struct Invocation : seq<Word<"call">, Make<NodeKind::invocation, Call>> {};
struct Failure : seq<Word<"error">, Make<NodeKind::failure, String>> {};
struct Operation : seq<sor<Emission, Assignment, Invocation, Failure>, EndOfStatement> {};

struct Condition : Make<NodeKind::condition, opt<Word<"if">, Expression>> {};
struct Reaction : Make<NodeKind::reaction, Word<"on">, Passage, Condition,
                       Word<"do">, sor<Operation, Block<Operation>>> {};
struct Kill : Make<NodeKind::kill, Word<"kill">, Passage, EndOfStatement> {};

struct Chain : Make<NodeKind::chain, Word<"chain">, Name, Block<sor<Reaction, Kill>>> {};
// clang-format on

}  // namespace reparley::dsl::grammar
