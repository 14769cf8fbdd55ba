reparley_tests(refactorings
  SOURCES harness.cpp migration_test.cpp protocol_test.cpp
    protocol_facts_test.cpp protocol_inverse_test.cpp protocol_messages_test.cpp
    recipes_test.cpp
    collaboration_property_test.cpp collaboration_test.cpp
  LINK reparley_testing_dsl reparley_testing_scenario)

reparley_tests(data
  SOURCES data_test.cpp harness.cpp secrets_test.cpp
  LINK reparley_testing_scenario)
