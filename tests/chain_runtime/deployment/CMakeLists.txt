reparley_tests(deployment
  SOURCES deployment_test.cpp
  LINK reparley::deployment reparley_testing_programs)
