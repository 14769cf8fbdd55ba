reparley_tests(verification
  SOURCES findings_test.cpp property_test.cpp random_migration.cpp search_test.cpp
  LINK reparley_testing_scenario)
