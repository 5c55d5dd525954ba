# Sanitizers replace the allocator and report the planted faults themselves.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  return()
endif()
find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_executable(ants ants.cpp)
target_link_libraries(ants PRIVATE lockstep::cli)
target_compile_options(ants PRIVATE -O1 -g1)
lockstep_variants(ants)

add_executable(drifter drifter.c)
target_link_libraries(drifter PRIVATE lockstep::trace m)
lockstep_variants(drifter sort-ties)

foreach(name blame check variants)
  add_test(NAME Desync.${name}
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set(environment LOCKSTEP=$<TARGET_FILE:ants> DRIFTER=$<TARGET_FILE:drifter>
                  CITY=$<TARGET_FILE:lockstep> PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/../any_game)
  set_tests_properties(Desync.${name} PROPERTIES LABELS desync COST 25 ENVIRONMENT "${environment}")
endforeach()

lockstep_nightly_test(Desync.rts desyncs Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_rts.py)
set_tests_properties(Desync.rts PROPERTIES ENVIRONMENT
                     "CXX=${CMAKE_CXX_COMPILER};LOCKSTEP_BUILD=${PROJECT_BINARY_DIR}")
