find_package(benchmark REQUIRED)

add_executable(kernels EXCLUDE_FROM_ALL kernels.cpp)
add_dependencies(nightly_programs kernels)
target_link_libraries(kernels PRIVATE lockstep::city benchmark::benchmark_main)
set_target_properties(kernels PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
lockstep_warnings(kernels)

add_executable(ring_benchmark EXCLUDE_FROM_ALL ring.cpp)
add_dependencies(nightly_programs ring_benchmark)
target_link_libraries(ring_benchmark PRIVATE lockstep::recorder benchmark::benchmark_main)
set_target_properties(ring_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
lockstep_warnings(ring_benchmark)
