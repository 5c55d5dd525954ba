find_package(benchmark REQUIRED)

# The C emitter, at -O2 as a game would build it.
add_executable(emitter_benchmark EXCLUDE_FROM_ALL emitter.cpp)
add_dependencies(nightly_programs emitter_benchmark)
target_link_libraries(emitter_benchmark PRIVATE lockstep::trace benchmark::benchmark_main)
target_compile_features(emitter_benchmark PRIVATE cxx_std_20)
target_compile_options(emitter_benchmark PRIVATE -O2)
set_target_properties(emitter_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
lockstep_warnings(emitter_benchmark)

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
