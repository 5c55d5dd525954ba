find_package(benchmark REQUIRED)

add_executable(kernels kernels.cpp)
target_link_libraries(kernels PRIVATE lockstep::city benchmark::benchmark_main)
set_target_properties(kernels PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
lockstep_warnings(kernels)
