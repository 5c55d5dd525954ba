# The pond as a project of its own: copy this folder anywhere.
cmake_minimum_required(VERSION 3.25)
project(pond LANGUAGES CXX)

set(LOCKSTEP_GIT "" CACHE STRING "Lockstep's git URL; without it, the installed Lockstep is used")
set(LOCKSTEP_TAG main CACHE STRING "The commit or tag to take from there")

if(LOCKSTEP_GIT)
  include(FetchContent)
  FetchContent_Declare(lockstep GIT_REPOSITORY ${LOCKSTEP_GIT} GIT_TAG ${LOCKSTEP_TAG})
  FetchContent_MakeAvailable(lockstep)
else()
  find_package(lockstep 0.3 REQUIRED)
endif()

add_executable(pond pond.cpp)
target_link_libraries(pond PRIVATE lockstep::cli)
target_compile_options(pond PRIVATE -g1)  # line tables, for `blame`
lockstep_identify(pond)  # its recordings name this project's commit
lockstep_coverage(pond)  # writes the script pond-coverage beside it
