find_package(CapnProto REQUIRED)
find_package(zstd REQUIRED)

lockstep_layer(recorder . PUBLIC lockstep::contract PRIVATE CapnProto::capnp zstd::libzstd_shared)

capnp_generate_cpp(schema_sources schema_headers recording.capnp)
target_include_directories(lockstep_recorder SYSTEM PRIVATE ${PROJECT_BINARY_DIR})

set(identity ${CMAKE_CURRENT_BINARY_DIR}/build_identity.cpp)
add_custom_target(
  lockstep_build_identity
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${identity} -DSOURCE=${CMAKE_SOURCE_DIR}
          -DVERSION=${PROJECT_VERSION}
          "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_SYSTEM_PROCESSOR}"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/build_identity.cmake
  BYPRODUCTS ${identity}
  COMMENT "Checking the build's identity"
  VERBATIM)

target_sources(lockstep_recorder PRIVATE ${schema_sources} ${identity})
