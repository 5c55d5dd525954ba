find_package(GTest REQUIRED)
include(GoogleTest)

# A test file is slow to compile, and an edit recompiles its whole unit.
if(LOCKSTEP_UNIT_SIZE GREATER 8)
  set(LOCKSTEP_UNIT_SIZE 8)
endif()

# Seconds after which a test of a page is taken to hang. Sanitizers make the city twenty times slower.
set(page_timeout 300)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  set(page_timeout 3000)
endif()

# lockstep_nightly_test(NAME LABEL COMMAND...)
# Adds a test that runs only under `ctest -C Nightly`, as tools/dev/nightly does by its label.
function(lockstep_nightly_test name label)
  add_test(NAME ${name} COMMAND ${ARGN} CONFIGURATIONS Nightly)
  set_tests_properties(${name} PROPERTIES LABELS ${label})
endfunction()

# The programs that only those tests run, and that `all` therefore leaves out.
add_custom_target(nightly_programs)

# lockstep_test(NAME FOLDER... [OPTIMISED] [NIGHTLY] LIBRARIES target...)
# Makes the program test_NAME of the sources under the folders, and a CTest case of each test in it.
# Suites named *Soak are left to a nightly test, and so is all of a NIGHTLY program.
function(lockstep_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "OPTIMISED;NIGHTLY" "" "LIBRARIES")
  lockstep_sources(sources ${test_UNPARSED_ARGUMENTS})
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE ${test_LIBRARIES} GTest::gmock GTest::gtest_main)
  target_compile_definitions(test_${name} PRIVATE LOCKSTEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # The work is done in the libraries; optimising the tests themselves only slows the build.
  target_compile_options(test_${name} PRIVATE $<IF:$<BOOL:${test_OPTIMISED}>,-O2,-O0>)
  lockstep_warnings(test_${name})
  lockstep_units(test_${name} ${sources})
  if(NOT test_OPTIMISED)
    lockstep_use_precompiled(tests test_${name})
  endif()
  if(test_NIGHTLY)
    set_target_properties(test_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    add_dependencies(nightly_programs test_${name})
    lockstep_nightly_test(${name} ${name} test_${name})
  else()
    gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST TEST_FILTER "-*Soak.*"
                         PROPERTIES LABELS ${name})
  endif()
endfunction()

# The harness is tested on a toy game, as a library and as a program.
add_library(toy_game STATIC support/toy/toy_game.cpp)
target_link_libraries(toy_game PUBLIC lockstep::contract)
add_executable(toy support/toy/main.cpp)
target_link_libraries(toy PRIVATE toy_game lockstep::cli)
lockstep_optimise_lightly(toy_game toy)
lockstep_warnings(toy_game)
lockstep_warnings(toy)

# The same program in two unusual floating-point environments.
add_executable(fast_toy support/toy/main.cpp support/toy/toy_game.cpp)
target_link_libraries(fast_toy PRIVATE lockstep::cli)
set_source_files_properties(support/toy/toy_game.cpp PROPERTIES COMPILE_OPTIONS
                            $<$<STREQUAL:$<TARGET_PROPERTY:NAME>,fast_toy>:-ffast-math>)
target_link_options(fast_toy PRIVATE -ffast-math)
lockstep_optimise_lightly(fast_toy)
add_library(round_up MODULE support/toy/round_up.cpp)

add_library(harness_support STATIC support/harness_test.cpp)
target_link_libraries(harness_support PUBLIC toy_game lockstep::cli GTest::gmock)
target_compile_definitions(harness_support PUBLIC LOCKSTEP_TOY="$<TARGET_FILE:toy>"
                           LOCKSTEP_FAST_TOY="$<TARGET_FILE:fast_toy>"
                           LOCKSTEP_ROUND_UP="$<TARGET_FILE:round_up>")
target_compile_options(harness_support PRIVATE -O0)
lockstep_warnings(harness_support)
add_dependencies(harness_support toy fast_toy round_up)
lockstep_precompile(tests LIKE harness_support LINK GTest::gmock
                    HEADERS <filesystem> <gmock/gmock.h> <recorder/reader.h>)
lockstep_use_precompiled(tests harness_support)

lockstep_test(contract core/base core/contract LIBRARIES lockstep::contract)
lockstep_test(import tools/city/import LIBRARIES lockstep::import)
lockstep_test(toolkit core/ai/toolkit LIBRARIES lockstep::toolkit)
lockstep_test(town core/world/town LIBRARIES lockstep::import)
# The search is a template, so here it is the test that does the work.
lockstep_test(grid_benchmarks core/world/nav OPTIMISED LIBRARIES lockstep::world)
lockstep_test(allocations allocations LIBRARIES lockstep::recorder toy_game)
add_subdirectory(architecture)

lockstep_test(harness recorder replayer tools/app/scenario tools/app/traces tools/app/cli
              LIBRARIES harness_support)

lockstep_test(city core/world/roads core/sim core/city tools/city/*_test.cpp
              LIBRARIES lockstep::city lockstep::import harness_support)
target_compile_definitions(test_city PRIVATE LOCKSTEP_PROGRAM="$<TARGET_FILE:lockstep>")
target_sources(test_city PRIVATE ${PROJECT_SOURCE_DIR}/tools/city/level_cache.cpp)
add_dependencies(test_city lockstep)
lockstep_nightly_test(Soaks soak test_city --gtest_filter=*Soak.*)
set_tests_properties(Soaks PROPERTIES FAIL_REGULAR_EXPRESSION "Running 0 tests")

find_package(rapidcheck REQUIRED)
lockstep_test(properties properties LIBRARIES harness_support lockstep::city rapidcheck)

add_subdirectory(benchmarks)
add_subdirectory(fuzz)
add_subdirectory(examples)
add_subdirectory(emitters)
add_subdirectory(windows)
add_subdirectory(fixtures)
add_subdirectory(compat)
add_subdirectory(package)
add_subdirectory(docs)
add_subdirectory(tools/app/diff)
add_subdirectory(tools/app/any_game)
add_subdirectory(tools/app/desync)
add_subdirectory(tools/app/viewer)
add_subdirectory(tools/cluster)
add_subdirectory(tools/dev)
add_subdirectory(compiler)

add_test(NAME Reports COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/tools/app/report/report.test.mjs)
# A COST makes CTest start a long test first, so that it does not run alone at the end.
set_tests_properties(Reports PROPERTIES
                     ENVIRONMENT "LOCKSTEP=$<TARGET_FILE:lockstep>;TOY=$<TARGET_FILE:toy>"
                     TIMEOUT ${page_timeout} COST 50)
