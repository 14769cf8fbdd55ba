reparley_library(support
  SOURCES
    diagnostic.cpp
    duration.cpp
    json.cpp
    json_builder.cpp
    json_string.cpp
    json_validator.cpp
    line_reader.cpp
    random.cpp
    source.cpp
    spelling.cpp
    text_file.cpp
    unicode.cpp
  PUBLIC fmt::fmt
  PRIVATE PkgConfig::utf8proc)
