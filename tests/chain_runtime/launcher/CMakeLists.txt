reparley_tests(launcher
  SOURCES inspection_test.cpp memory_test.cpp run_test.cpp secrets_test.cpp site.cpp
  LINK reparley::support cppzmq)
add_dependencies(launcher_tests reparley)
