reparley_library(transport
  SOURCES lock_file.cpp socket.cpp watchlist.cpp zmq_transport.cpp
  PUBLIC reparley::deployment
  PRIVATE cppzmq)
