reparley_tests(examples
  SOURCES demo_test.cpp manual_test.cpp
  LINK reparley_testing_programs)
add_dependencies(examples_tests reparley payer payee)
