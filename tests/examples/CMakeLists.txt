# Other games on the same harness. None links the city.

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

# An ordinary game in its own style, so without our warnings. Its tool and its game share the world.
find_package(glm QUIET)
if(glm_FOUND)
  add_library(rts_world OBJECT rts/world.cpp)
  target_link_libraries(rts_world PUBLIC lockstep::recorder)
  add_executable(rts_game rts/main.cpp)
  target_link_libraries(rts_game PRIVATE rts_world)
  add_executable(rts rts/lockstep_tool.cpp)
  target_link_libraries(rts PRIVATE rts_world lockstep::cli)
  # Nearly all the time of a run is the world's; the rest only has to compile quickly.
  lockstep_optimise_lightly(rts_world)
  target_compile_options(rts_game PRIVATE -O0)
  target_compile_options(rts PRIVATE -O0)

  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  add_test(NAME Examples.Rts COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_rts.py)
  set(environment CXX=${CMAKE_CXX_COMPILER} RTS_GAME=$<TARGET_FILE:rts_game>
                  RTS_TOOL=$<TARGET_FILE:rts>)
  set_tests_properties(Examples.Rts PROPERTIES LABELS examples ENVIRONMENT "${environment}")
endif()

lockstep_test(examples examples_test.cpp LIBRARIES harness_support)
target_compile_definitions(test_examples PRIVATE LOCKSTEP_POND="$<TARGET_FILE:pond>")
add_dependencies(test_examples pond)
if(box2d_FOUND)
  target_compile_definitions(test_examples PRIVATE LOCKSTEP_CRATES="$<TARGET_FILE:crates>")
  add_dependencies(test_examples crates)
endif()
