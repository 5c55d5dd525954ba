# Other games on the same harness. Neither links the city.

add_executable(pond pond/pond.cpp)
target_link_libraries(pond PRIVATE lockstep::cli)
lockstep_optimise_lightly(pond)
lockstep_warnings(pond)

find_package(box2d QUIET)
if(box2d_FOUND)
  add_executable(crates box2d/crates.cpp)
  target_link_libraries(crates PRIVATE lockstep::cli box2d::box2d)
  lockstep_optimise_lightly(crates)
  lockstep_warnings(crates)
endif()

lockstep_test(examples examples_test.cpp LIBRARIES harness_support)
target_compile_definitions(test_examples PRIVATE LOCKSTEP_POND="$<TARGET_FILE:pond>")
add_dependencies(test_examples pond)
if(box2d_FOUND)
  target_compile_definitions(test_examples PRIVATE LOCKSTEP_CRATES="$<TARGET_FILE:crates>")
  add_dependencies(test_examples crates)
endif()
