cmake_minimum_required(VERSION 3.25)
# Cap'n Proto's package looks for libatomic with the C compiler.
project(lockstep VERSION 0.1.0 LANGUAGES C CXX)

option(LOCKSTEP_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LOCKSTEP_HEADLESS "Leave out live play and the map import, and their libraries" OFF)
option(LOCKSTEP_WERROR "Treat warnings as errors" OFF)
option(LOCKSTEP_FUZZ "Link the fuzz targets with libFuzzer; see tools/fuzz" OFF)
set(LOCKSTEP_UNIT_SIZE 10 CACHE STRING "Sources of a folder compiled together")

include(GNUInstallDirs)
include(tools/cmake/layers.cmake)

add_subdirectory(core)
add_subdirectory(recorder)
if(NOT LOCKSTEP_HEADLESS)
  add_subdirectory(tools/import)
endif()
add_subdirectory(tools/viewer)
add_subdirectory(replayer)
add_subdirectory(tools/scenario)
add_subdirectory(tools/report)
add_subdirectory(tools/cli)
add_subdirectory(tools/cli/city)

if(LOCKSTEP_TESTS AND NOT LOCKSTEP_HEADLESS)
  enable_testing()
  add_subdirectory(tests)
endif()
