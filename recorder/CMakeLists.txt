find_package(CapnProto REQUIRED)
find_package(Threads REQUIRED)
find_package(zstd REQUIRED)

lockstep_layer(recorder . PUBLIC lockstep::contract
               PRIVATE CapnProto::capnp Threads::Threads zstd::libzstd_shared)

capnp_generate_cpp(schema_sources schema_headers recording.capnp)
target_include_directories(lockstep_recorder SYSTEM PRIVATE ${PROJECT_BINARY_DIR})
target_sources(lockstep_recorder PRIVATE ${schema_sources})
lockstep_identify(lockstep_recorder)
