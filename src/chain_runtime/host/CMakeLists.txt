reparley_library(host
  SOURCES
    admission.cpp
    agent_link.cpp
    conversations.cpp
    courier.cpp
    dispatcher.cpp
    journal.cpp
    link.cpp
    outbox.cpp
    party.cpp
    tables.cpp
  PUBLIC reparley::codec reparley::edges reparley::store)
