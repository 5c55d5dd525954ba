# The targets are a library in every build, and the tests run them. libFuzzer needs clang.
set(city_program ${PROJECT_SOURCE_DIR}/tools/city)
lockstep_sources(sources targets
                 ${city_program}/commands/live_city.cpp)
add_library(fuzz_targets STATIC ${sources})
target_link_libraries(fuzz_targets PUBLIC lockstep::city lockstep::cli lockstep::viewer)
target_compile_definitions(fuzz_targets PRIVATE LOCKSTEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
lockstep_warnings(fuzz_targets)
lockstep_units(fuzz_targets ${sources})

add_library(fuzz_entry OBJECT libfuzzer/entry.cpp)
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
lockstep_test(fuzz quick LIBRARIES fuzz_targets)
