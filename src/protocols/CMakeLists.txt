reparley_library(protocols
  SOURCES
    data_procedures.cpp
    decimal.cpp
    discreet_call.cpp
    edits.cpp
    evaluator.cpp
    facts.cpp
    formula.cpp
    lineage.cpp
    named_types.cpp
    notation.cpp
    notation_expression.cpp
    operators.cpp
    procedures.cpp
    protocol.cpp
    protocol_check.cpp
    secrecy.cpp
    table_key.cpp
    traversal.cpp
    type.cpp
    type_path.cpp
    unknown.cpp
    vacancy.cpp
    value.cpp
    vocabulary.cpp
  PUBLIC reparley::support
  PRIVATE PkgConfig::gmp PkgConfig::sodium)
