# The city's `core` on Windows. tools/dev/nightly builds core/ here with MinGW before the test.

find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_executable(golden_runs EXCLUDE_FROM_ALL golden_runs.cpp)
target_link_libraries(golden_runs PRIVATE lockstep::replayer lockstep::city)
add_library(hash_runs_for_lint OBJECT EXCLUDE_FROM_ALL core/hash_runs.cpp)
target_link_libraries(hash_runs_for_lint PRIVATE lockstep::city)
foreach(target golden_runs hash_runs_for_lint)
  lockstep_optimise_lightly(${target})
  lockstep_warnings(${target})
endforeach()
add_dependencies(nightly_programs golden_runs)

lockstep_nightly_test(Windows.Goldens windows
                      Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_windows.py)
set(programs GOLDEN_RUNS=$<TARGET_FILE:golden_runs>
             HASH_RUNS=${PROJECT_BINARY_DIR}/windows/core/hash_runs.exe)
set_tests_properties(Windows.Goldens PROPERTIES ENVIRONMENT "${programs}")
