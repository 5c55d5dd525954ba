# What the compiler itself must do, and refuse.

include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-march=native LOCKSTEP_HAS_MARCH_NATIVE)
add_executable(fused_rotation fused_rotation.cpp)
target_link_libraries(fused_rotation PRIVATE lockstep::base)
target_compile_options(fused_rotation PRIVATE -O3
                       $<$<BOOL:${LOCKSTEP_HAS_MARCH_NATIVE}>:-march=native>)
lockstep_warnings(fused_rotation)
add_test(NAME Compiler.DoesNotFuseARotationLoop COMMAND fused_rotation)

add_executable(unlisted_member unlisted_member.cpp)
target_link_libraries(unlisted_member PRIVATE lockstep::base)
add_test(NAME Compiler.RefusesAMemberThatIsNotListed
         COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -DFORGET -I${PROJECT_SOURCE_DIR}
                 ${CMAKE_CURRENT_SOURCE_DIR}/unlisted_member.cpp)
set_tests_properties(Compiler.RefusesAMemberThatIsNotListed PROPERTIES
                     PASS_REGULAR_EXPRESSION "decomposes into 2 elements|binds to 2 elements")

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME Compiler.NamesAMemberThatCannotBeStored
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_refusals.py)
set_tests_properties(Compiler.NamesAMemberThatCannotBeStored PROPERTIES
                     ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})

# It is never run. It shows that the file compiles without its mistakes, and free of warnings.
add_library(refused_state OBJECT refused_state.cpp)
target_link_libraries(refused_state PRIVATE lockstep::contract)
target_compile_options(refused_state PRIVATE -O0)
lockstep_warnings(refused_state)
