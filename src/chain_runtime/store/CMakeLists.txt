reparley_library(store
  SOURCES
    conversation_table.cpp
    database.cpp
    dead_letters.cpp
    history.cpp
    journal_table.cpp
    link_table.cpp
    releases.cpp
    schema.cpp
    state_file.cpp
    store.cpp
    summary.cpp
    waiting_table.cpp
  PUBLIC reparley::codec reparley::deployment
  PRIVATE SQLite::SQLite3)
