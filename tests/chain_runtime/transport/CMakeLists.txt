reparley_tests(transport
  SOURCES socket_test.cpp control_test.cpp zmq_transport_test.cpp
  LINK reparley::transport)
