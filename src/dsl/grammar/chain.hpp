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

struct Emission : Make<NodeKind::emission, Passage, opt<Iteration>, opt<Edits>> {};
struct Assignment : Make<NodeKind::assignment, Word<"set">, Name, Sign<"=">, Expression> {};
struct Invocation : seq<Word<"call">, Make<NodeKind::invocation, Call>> {};
struct Failure : seq<Word<"error">, Make<NodeKind::failure, String>> {};
struct Keep : Make<NodeKind::keep, Word<"keep">, Name, opt<Word<"within">, Duration>> {};
struct Take : Make<NodeKind::take, Word<"take">, Name, Word<"as">, Name> {};
struct Timing : Make<NodeKind::timing, sor<seq<Word<"start">, Name, Word<"after">, Duration>,
                                           seq<Word<"stop">, Name>>> {};
struct Put : Make<NodeKind::put,
                  Word<"put">, Name, InBrackets<Expression>, Sign<"=">, Expression> {};
struct Absorb : Make<NodeKind::absorb, Word<"absorb">> {};
struct Operation : seq<sor<Emission, Assignment, Invocation, Failure, Keep, Take, Timing, Put,
                           Absorb>, EndOfStatement> {};

struct Timeout : Make<NodeKind::timeout, Word<"timeout">, Name> {};
struct Condition : Make<NodeKind::condition, opt<Word<"if">, Expression>> {};
struct Reaction : Make<NodeKind::reaction, Word<"on">, sor<Passage, Timeout>, Condition,
                       Word<"do">, sor<Operation, Block<Operation>>> {};
struct Kill : Make<NodeKind::kill, Word<"kill">, Passage, EndOfStatement> {};
struct TakenOver : Make<NodeKind::taken_over, Word<"agent">, sor<Reaction, Kill>> {};
struct Interceptor : sor<Reaction, Kill, TakenOver> {};

struct Chain : Make<NodeKind::chain, Word<"chain">, Name, Block<Interceptor>> {};
// clang-format on

}  // namespace reparley::dsl::grammar
