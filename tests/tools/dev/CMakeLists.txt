find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_test(NAME FaultsAndCoverage
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_faults_and_coverage.py)
set(modules ${PROJECT_SOURCE_DIR}/tools/dev/python:${PROJECT_SOURCE_DIR}/tools/cmake/coverage)
set_tests_properties(FaultsAndCoverage PROPERTIES
                     ENVIRONMENT "PYTHONPATH=${modules};CXX=${CMAKE_CXX_COMPILER}")

add_library(fault_switch_check OBJECT fault_switch_check.cpp)
target_link_libraries(fault_switch_check PRIVATE lockstep::base)
lockstep_warnings(fault_switch_check)
