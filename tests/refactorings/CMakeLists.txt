reparley_tests(refactorings
  SOURCES harness.cpp migration_test.cpp protocol_test.cpp
  LINK reparley_testing_scenario)
