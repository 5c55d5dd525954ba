# The city's `core` and hash_runs alone, for a system that lacks the harness's libraries.
# tools/dev/nightly configures it for MinGW.
cmake_minimum_required(VERSION 3.25)
project(lockstep_core LANGUAGES C CXX)

# core/CMakeLists.txt is used as it is, so that this build has its flags and its units.
cmake_path(SET PROJECT_SOURCE_DIR NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
string(REGEX REPLACE "/$" "" PROJECT_SOURCE_DIR ${PROJECT_SOURCE_DIR})
# g++ 12 at -O2 wrongly sees uninitialised members in any std::variant that is moved.
add_compile_options(-Wno-maybe-uninitialized)
set(LOCKSTEP_CITY ON)
set(LOCKSTEP_UNIT_SIZE 100)
include(${PROJECT_SOURCE_DIR}/tools/cmake/layers.cmake)

# xxHash is used as a header. It is copied, since the host's other headers must stay out of sight.
set(xxhash ${CMAKE_CURRENT_BINARY_DIR}/xxhash)
file(COPY /usr/include/xxhash.h DESTINATION ${xxhash})
file(WRITE ${xxhash}/libxxhash.pc
     "Name: xxhash\nDescription: xxHash\nVersion: 0\nCflags: -I${xxhash} -DXXH_INLINE_ALL\n")
set(ENV{PKG_CONFIG_LIBDIR} ${xxhash})
add_subdirectory(${PROJECT_SOURCE_DIR}/core core)

add_executable(hash_runs hash_runs.cpp)
target_link_libraries(hash_runs PRIVATE lockstep::city)
target_link_options(hash_runs PRIVATE -static)
lockstep_warnings(hash_runs)
