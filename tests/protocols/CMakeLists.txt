reparley_tests(protocols
  SOURCES declaration_test.cpp expression_test.cpp
  LINK reparley_testing_programs)
