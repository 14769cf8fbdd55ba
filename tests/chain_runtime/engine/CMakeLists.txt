reparley_tests(engine
  SOURCES facts_test.cpp memory_test.cpp reactions_test.cpp
  LINK reparley_testing_scenario)
