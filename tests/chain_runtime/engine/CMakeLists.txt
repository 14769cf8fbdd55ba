reparley_tests(engine
  SOURCES facts_test.cpp forgery_test.cpp memory_test.cpp reactions_test.cpp secrets_test.cpp
  LINK reparley_testing_scenario)
