reparley_tests(agents
  SOURCES
    client_boxes_test.cpp
    client_test.cpp
    goals_test.cpp
    messages_test.cpp
    pay_examples_test.cpp
    scripted_chain.cpp
  LINK reparley::agents cppzmq Threads::Threads)
add_dependencies(agents_tests payer payee)
