find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

lockstep_layer(base base PRIVATE PkgConfig::xxhash)
target_include_directories(lockstep_base PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                           INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/tools/include>)
target_compile_features(lockstep_base PUBLIC cxx_std_20)
# Whoever links the base computes the same bits. g++ 12 fuses multiply-adds in vectorised code
# whatever -ffp-contract says, so the vectoriser is off too. See docs/reference/determinism.md.
# The last flag changes no bits, and lets a square root be a single instruction.
target_compile_options(lockstep_base PUBLIC -ffp-contract=off -fno-tree-vectorize -fno-math-errno)

lockstep_layer(contract contract PUBLIC lockstep::base PRIVATE PkgConfig::xxhash)
include(CheckLibraryExists)
check_library_exists("${xxhash_LINK_LIBRARIES}" XXH3_64bits_dispatch "" LOCKSTEP_XXH3_DISPATCH)
if(LOCKSTEP_XXH3_DISPATCH AND EXISTS ${xxhash_INCLUDEDIR}/xxh_x86dispatch.h)
  target_compile_definitions(lockstep_contract PRIVATE LOCKSTEP_XXH3_DISPATCH)
endif()

if(NOT LOCKSTEP_CITY)
  return()
endif()
lockstep_layer(world world PUBLIC lockstep::base)
lockstep_layer(sim sim PUBLIC lockstep::world)
# tests/tools/app/diff links a changed copy in its place.
set_source_files_properties(sim/vehicles/vehicle_step.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
lockstep_layer(toolkit ai/toolkit PUBLIC lockstep::sim)

# Every other folder under ai/ is a director. tests/architecture says which may include which.
file(GLOB directors CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ai/*)
list(REMOVE_ITEM directors ai/toolkit)
lockstep_layer(directors "${directors}" PUBLIC lockstep::toolkit)
foreach(director IN LISTS directors)
  lockstep_one_unit(${director})  # so that a brain's tick can be inlined into one function
endforeach()

lockstep_layer(city city PUBLIC lockstep::directors lockstep::contract)
lockstep_one_unit(city)
lockstep_line_tables(lockstep_world lockstep_sim lockstep_toolkit lockstep_directors lockstep_city)
# These two instantiate the code that walks the fields of the big structs. They compile beside the
# rest, and the readers in codecs.cpp, which run once for a scenario or a command, are not worth
# optimising.
set_source_files_properties(city/city_state.cpp city/codecs.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(city/codecs.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Og>
                            SKIP_PRECOMPILE_HEADERS ON)  # they are built at another level
