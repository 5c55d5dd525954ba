find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_library(impure STATIC impure.cpp)
add_test(NAME Architecture COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_layers.py)
set_tests_properties(Architecture PROPERTIES ENVIRONMENT
  "LOCKSTEP_BUILD=${PROJECT_BINARY_DIR};LOCKSTEP_IMPURE_LIBRARY=$<TARGET_FILE:impure>")
