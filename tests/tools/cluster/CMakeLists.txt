find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_test(NAME Slurm COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_slurm.py)
set_tests_properties(Slurm PROPERTIES ENVIRONMENT LOCKSTEP=$<TARGET_FILE:lockstep>)
