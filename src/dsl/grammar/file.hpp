#pragma once

#include "dsl/grammar/migration.hpp"
#include "dsl/grammar/protocol.hpp"

namespace reparley::dsl::grammar {

// clang-format off
struct Import : seq<Word<"import">, Make<NodeKind::import_path, String>, Sign<";">> {};
struct File : Make<NodeKind::file,
                   Statements<sor<Import, Protocol, Migration, Recipe>, EndOfFile>> {};
// clang-format on

}  // namespace reparley::dsl::grammar
