#pragma once

#include "dsl/grammar/common.hpp"

namespace reparley::dsl::grammar {

// clang-format off
// A path holds no blanks, which keeps `if . do` from reading as the member `do`.
struct Member : Make<NodeKind::member,
                     Attached<"a key right after `.`", TokenKind::word, TokenKind::string>> {};
struct Index : InBrackets<Make<NodeKind::index, Number>> {};
struct Each : Make<NodeKind::each, Sign<"[">, Sign<"]">> {};
struct PathStep : seq<Touching, sor<seq<Sign<".">, Member>, Index, Each>> {};

struct Body : seq<Sign<".">, sor<Member, NotAhead<Touching, Sign<".">>>> {};
struct Header : seq<Sign<"@">, Make<NodeKind::header, Label>> {};
struct Variable : Identifier<NodeKind::variable> {};
struct MessagePath : Make<NodeKind::path, sor<Body, Header>, Deepening<PathStep>> {};
struct VariablePath : Make<NodeKind::path, Variable, Deepening<PathStep>> {};

struct Expression;
struct Expressions : Nested<Items<Expression>> {};
struct Call : Make<NodeKind::call, Name, InParentheses<Expressions>> {};
struct Iteration : Make<NodeKind::iteration, Word<"for">, Name, Word<"in">, Expression> {};
struct Loop : seq<Iteration, opt<Word<"if">, Expression>> {};
struct Elements : opt<Expression, opt<sor<seq<Sign<",">, Items<Expression>>, Loop>>> {};
struct List : Make<NodeKind::list, InBrackets<Nested<Elements>>> {};
struct Entry : seq<Key, Sign<":">, Expression> {};
struct Object : Make<NodeKind::object, InBraces<Nested<Items<Entry>>>> {};
struct Group : InParentheses<Nested<Expression>> {};
struct Primary : sor<Group, List, Object, Call, Literal, VariablePath, MessagePath> {};

template <class Rule> struct Operator : Make<NodeKind::operator_sign, Rule> {};
template <class Rule, class Operand>
struct LeftToRight : FoldLeft<NodeKind::computation, Operator<Rule>, Operand> {};
template <class First, class Rule, class... Rest>
struct Once : Join<NodeKind::computation, First, Operator<Rule>, Rest...> {};

// The `-` that touches a number belongs to the literal.
struct Unary;
struct Prefix : sor<Sign<"!">, seq<Before<Sign<"-">>, NotAhead<Negative>, Sign<"-">>> {};
struct Unary : sor<Make<NodeKind::computation, Operator<Prefix>, Nested<Unary>>, Primary> {};
struct Product : LeftToRight<Sign<"*", "/">, Unary> {};
struct Sum : LeftToRight<Sign<"+", "-">, Product> {};
struct Fallback : Once<Sum, Sign<"??">, Nested<Fallback>> {};
struct Relation : sor<Sign<"==", "!=", "<", "<=", ">", ">=">, Word<"in">> {};
struct Comparison : Once<Fallback, Relation, Fallback> {};
struct Both : LeftToRight<Sign<"&">, Comparison> {};
struct Either : LeftToRight<Sign<"|">, Both> {};
struct Expression : Once<Either, Sign<"?">, Nested<Expression>, Sign<":">, Nested<Expression>> {};
// clang-format on

}  // namespace reparley::dsl::grammar
