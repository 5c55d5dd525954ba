cmake_minimum_required(VERSION 3.25)
# Cap'n Proto's package looks for libatomic with the C compiler.
project(lockstep VERSION 0.3.0 LANGUAGES C CXX
        DESCRIPTION "Deterministic replay and regression harness for games")

option(LOCKSTEP_CITY "Build the city and its program, `lockstep`" ${PROJECT_IS_TOP_LEVEL})
option(LOCKSTEP_TESTS "Build the tests, which need the city" ${PROJECT_IS_TOP_LEVEL})
option(LOCKSTEP_INSTALL "Make the rules for `cmake --install` and `cpack`" ${PROJECT_IS_TOP_LEVEL})
option(LOCKSTEP_HEADLESS "Leave `init`, `play`, `import` and `reach` out of the program" OFF)
option(LOCKSTEP_WERROR "Treat warnings as errors" OFF)
option(LOCKSTEP_FUZZ "Link the fuzz targets with libFuzzer; see tools/dev/fuzz" OFF)
option(LOCKSTEP_PCH "Precompile the headers that most sources include" ${PROJECT_IS_TOP_LEVEL})
set(LOCKSTEP_UNIT_SIZE 20 CACHE STRING "Sources of a folder compiled together")

include(tools/cmake/layers.cmake)
include(tools/cmake/build_time.cmake)
include(tools/cmake/identity.cmake)
include(tools/cmake/coverage.cmake)
include(tools/cmake/variants.cmake)

add_subdirectory(tools/emitters)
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
  set_target_properties(${library} PROPERTIES POSITION_INDEPENDENT_CODE ON LOCKSTEP_IS_HARNESS ON)
  target_compile_options(${library} PRIVATE -fno-semantic-interposition)
endforeach()

find_package(fmt REQUIRED)
set(above_the_recorder replayer viewer scenario traces report cli)
list(TRANSFORM above_the_recorder PREPEND lockstep_)
lockstep_optimise_lightly(lockstep_recorder ${above_the_recorder})
lockstep_precompile(harness LIKE lockstep_replayer LINK fmt::fmt
                    HEADERS <chrono> <set> <fmt/format.h> <recorder/capture.h> <recorder/reader.h>)
lockstep_use_precompiled(harness ${above_the_recorder})

if(LOCKSTEP_CITY)
  lockstep_precompile(world LIKE lockstep_world HEADERS <core/world/world.h>)
  lockstep_use_precompiled(world lockstep_world lockstep_sim)

  # The toolkit, the directors and the city.
  get_directory_property(above_the_sim DIRECTORY core BUILDSYSTEM_TARGETS)
  list(FILTER above_the_sim EXCLUDE REGEX "^lockstep_(base|contract|world|sim)$")
  lockstep_precompile(ai LIKE lockstep_toolkit
                      HEADERS <core/ai/toolkit/navigation/walker.h> <core/ai/toolkit/tick_context.h>)
  lockstep_use_precompiled(ai ${above_the_sim})

  if(NOT LOCKSTEP_HEADLESS)
    add_subdirectory(tools/city/import)
    lockstep_optimise_lightly(lockstep_import)
  endif()
  add_subdirectory(tools/city)
  lockstep_optimise_lightly(lockstep)
  lockstep_coverage(lockstep TARGETS lockstep_world lockstep_sim lockstep_toolkit lockstep_directors
                    SOURCES core/world core/sim core/ai
                    DEFINE LOCKSTEP_HEADLESS=ON LOCKSTEP_INSTALL=OFF)
endif()

if(LOCKSTEP_INSTALL)
  include(tools/cmake/install.cmake)
endif()

if(LOCKSTEP_TESTS AND LOCKSTEP_CITY AND NOT LOCKSTEP_HEADLESS)
  enable_testing()
  add_subdirectory(tests)
endif()
