find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

lockstep_layer(base base PRIVATE PkgConfig::xxhash)
target_include_directories(lockstep_base PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                           INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/tools/include>)
target_compile_features(lockstep_base PUBLIC cxx_std_20)
# Whoever links the base computes the same bits. g++ 12 fuses multiply-adds in vectorised code
# whatever -ffp-contract says, so the vectoriser is off too. See docs/reference/determinism.md.
# The last two flags change no bits, and let square roots and choices be single instructions.
target_compile_options(lockstep_base PUBLIC -ffp-contract=off -fno-tree-vectorize
                       -fno-math-errno -fno-trapping-math)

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
block()
  set(LOCKSTEP_UNIT_SIZE 100)  # so that a driver's tick can be compiled as one function
  lockstep_layer(traffic ai/traffic PUBLIC lockstep::toolkit)
endblock()
lockstep_layer(roster ai/roster PUBLIC lockstep::toolkit)
lockstep_layer(chasers ai/chasers PUBLIC lockstep::toolkit)
lockstep_layer(crowd ai/crowd PUBLIC lockstep::toolkit)
lockstep_layer(roles ai/roles PUBLIC lockstep::traffic)
lockstep_layer(police ai/police PUBLIC lockstep::chasers)
lockstep_layer(stealth ai/stealth PUBLIC lockstep::toolkit)
lockstep_layer(bots ai/bots PUBLIC lockstep::toolkit)
lockstep_layer(alife ai/alife PUBLIC lockstep::toolkit)
lockstep_layer(city city PUBLIC
               lockstep::alife lockstep::bots lockstep::stealth lockstep::police lockstep::crowd
               lockstep::roles lockstep::chasers lockstep::traffic lockstep::roster lockstep::contract)
# It holds the code that hashes and reads all state, which takes as long as the rest of its folder.
set_source_files_properties(city/city_state.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
