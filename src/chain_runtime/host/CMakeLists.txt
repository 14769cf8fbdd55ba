reparley_library(host
  SOURCES
    admission.cpp
    agent_link.cpp
    conversations.cpp
    courier.cpp
    dispatcher.cpp
    event_environment.cpp
    journal.cpp
    link.cpp
    outbox.cpp
    party.cpp
    progress.cpp
    tables.cpp
  PUBLIC reparley::codec reparley::edges reparley::store)
