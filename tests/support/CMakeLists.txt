reparley_tests(support
  SOURCES json_test.cpp text_test.cpp
  LINK reparley::support)
