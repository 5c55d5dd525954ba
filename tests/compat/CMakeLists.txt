# Programs that were written against a release, built against this one.
find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_executable(pond_0_2_0 release-0.2.0/pond/pond.cpp)
add_executable(api_0_2_0 release-0.2.0/api.cpp)
add_executable(api_0_3_0 release-0.3.0/api.cpp)
target_link_libraries(api_0_3_0 PRIVATE lockstep::trace)
foreach(program pond_0_2_0 api_0_2_0 api_0_3_0)
  target_link_libraries(${program} PRIVATE lockstep::cli)
  target_compile_options(${program} PRIVATE -O0)
endforeach()

add_test(NAME Compatibility COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_compat.py)
set_property(TEST Compatibility PROPERTY ENVIRONMENT LOCKSTEP=$<TARGET_FILE:lockstep>
             POND_0_2_0=$<TARGET_FILE:pond_0_2_0> API_0_2_0=$<TARGET_FILE:api_0_2_0>
             API_0_3_0=$<TARGET_FILE:api_0_3_0>)
