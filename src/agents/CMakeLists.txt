reparley_library(agents
  SOURCES
    error.cpp
    bdi/agent.cpp
    bdi/attempt.cpp
    bdi/beliefs.cpp
    bdi/mailbox.cpp
    bdi/plan.cpp
    bdi/pursuit.cpp
    bdi/reasoner.cpp
    client/client.cpp
    client/endpoint.cpp
    client/frames.cpp
    client/handshakes.cpp
    client/inbox.cpp
    client/line.cpp
    client/outbox.cpp
    client/socket.cpp
  PRIVATE reparley::support cppzmq)

# Programs that link the library see its public headers, and nothing else of ours.
target_include_directories(reparley_agents PRIVATE include)
set_target_properties(reparley_agents PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_compile_features(reparley_agents PUBLIC cxx_std_20)
