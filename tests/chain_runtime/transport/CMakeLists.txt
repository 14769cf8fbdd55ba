reparley_tests(transport
  SOURCES control_test.cpp zmq_transport_test.cpp
  LINK reparley::transport)
