reparley_tests(codec
  SOURCES codec_test.cpp
  LINK reparley::codec reparley_testing_programs)
