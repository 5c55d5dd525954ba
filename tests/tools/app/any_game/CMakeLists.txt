find_package(Python3 REQUIRED COMPONENTS Interpreter)

foreach(name traces peers programs careless_programs rates_and_poses pipes)
  add_test(NAME AnyGame.${name}
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(AnyGame.${name} PROPERTIES LABELS any_game COST 15 ENVIRONMENT
                       "LOCKSTEP=$<TARGET_FILE:lockstep>;LOCKSTEP_TOY=$<TARGET_FILE:toy>")
endforeach()
