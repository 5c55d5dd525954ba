# find_package(lockstep) gives lockstep::contract, lockstep::recorder, lockstep::cli,
# lockstep::trace, lockstep_identify(), lockstep_coverage() and lockstep_variants(). The libraries
# are static, so a game links what they use.

include(CMakeFindDependencyMacro)

enable_language(C)  # Cap'n Proto's package looks for libatomic with the C compiler
find_dependency(CapnProto)
find_dependency(EXPAT)
find_dependency(fmt)
find_dependency(ICU COMPONENTS uc)
find_dependency(PkgConfig)
find_dependency(simdjson)
find_dependency(spdlog)
find_dependency(Threads)
find_dependency(tomlplusplus)
find_dependency(ZLIB)
find_dependency(zstd)
pkg_check_modules(xxhash QUIET IMPORTED_TARGET libxxhash)
if(NOT xxhash_FOUND)
  set(lockstep_FOUND FALSE)
  set(lockstep_NOT_FOUND_MESSAGE "Lockstep needs xxHash, which pkg-config does not find")
  return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/lockstep-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/coverage.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/identity.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/variants.cmake)
