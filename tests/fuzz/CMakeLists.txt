# The targets are a library in every build, and a nightly test runs them. libFuzzer needs clang.
set(city_program ${PROJECT_SOURCE_DIR}/tools/city)
lockstep_sources(sources targets ${city_program}/commands/live_city.cpp
  ${city_program}/commands/player_status.cpp)
add_library(fuzz_targets STATIC EXCLUDE_FROM_ALL ${sources})
target_link_libraries(fuzz_targets PUBLIC lockstep::city lockstep::cli lockstep::viewer)
target_compile_definitions(fuzz_targets PRIVATE LOCKSTEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
lockstep_warnings(fuzz_targets)
lockstep_units(fuzz_targets ${sources})

add_library(fuzz_entry OBJECT EXCLUDE_FROM_ALL libfuzzer/entry.cpp)
add_dependencies(nightly_programs fuzz_entry)
target_link_libraries(fuzz_entry PUBLIC fuzz_targets)
lockstep_warnings(fuzz_entry)

if(LOCKSTEP_FUZZ)
  add_executable(fuzz)
  target_link_libraries(fuzz PRIVATE fuzz_entry)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
else()
  target_compile_options(fuzz_targets PRIVATE -O0)
endif()
lockstep_test(fuzz quick NIGHTLY LIBRARIES fuzz_targets)
