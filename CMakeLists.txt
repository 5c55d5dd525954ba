cmake_minimum_required(VERSION 3.25)
# Cap'n Proto's package looks for libatomic with the C compiler.
project(lockstep VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "Deterministic replay and regression harness for games")

option(LOCKSTEP_CITY "Build the city and its program, `lockstep`" ${PROJECT_IS_TOP_LEVEL})
option(LOCKSTEP_TESTS "Build the tests, which need the city" ${PROJECT_IS_TOP_LEVEL})
option(LOCKSTEP_INSTALL "Make the rules for `cmake --install` and `cpack`" ${PROJECT_IS_TOP_LEVEL})
option(LOCKSTEP_HEADLESS "Leave `init`, `play`, `import` and `reach` out of the program" OFF)
option(LOCKSTEP_WERROR "Treat warnings as errors" OFF)
option(LOCKSTEP_FUZZ "Link the fuzz targets with libFuzzer; see tools/dev/fuzz" OFF)
set(LOCKSTEP_UNIT_SIZE 10 CACHE STRING "Sources of a folder compiled together")

include(tools/cmake/layers.cmake)
include(tools/cmake/identity.cmake)

add_subdirectory(core)
add_subdirectory(recorder)
add_subdirectory(replayer)
add_subdirectory(tools/app/viewer)
add_subdirectory(tools/app/scenario)
add_subdirectory(tools/app/traces)
add_subdirectory(tools/app/report)
add_subdirectory(tools/app/cli)

# What a game links, perhaps into a module of its engine.
set(lockstep_harness base contract recorder replayer viewer scenario traces report cli)
list(TRANSFORM lockstep_harness PREPEND lockstep_)
foreach(library IN LISTS lockstep_harness)
  set_target_properties(${library} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${library} PRIVATE -fno-semantic-interposition)
endforeach()

if(LOCKSTEP_CITY)
  if(NOT LOCKSTEP_HEADLESS)
    add_subdirectory(tools/city/import)
  endif()
  add_subdirectory(tools/city)
endif()

if(LOCKSTEP_INSTALL)
  include(tools/cmake/install.cmake)
endif()

if(LOCKSTEP_TESTS AND LOCKSTEP_CITY AND NOT LOCKSTEP_HEADLESS)
  enable_testing()
  add_subdirectory(tests)
endif()
