# Programs that were written against a release, built against this one.
find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_executable(pond_0_2_0 release-0.2.0/pond/pond.cpp)
add_executable(api_0_2_0 release-0.2.0/api.cpp)
foreach(program pond_0_2_0 api_0_2_0)
  target_link_libraries(${program} PRIVATE lockstep::cli)
  target_compile_options(${program} PRIVATE -O0)
endforeach()

add_test(NAME Compatibility COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_compat.py)
set_property(TEST Compatibility PROPERTY ENVIRONMENT LOCKSTEP=$<TARGET_FILE:lockstep>
             LOCKSTEP_POND=$<TARGET_FILE:pond_0_2_0> LOCKSTEP_API=$<TARGET_FILE:api_0_2_0>)
