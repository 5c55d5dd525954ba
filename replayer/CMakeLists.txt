find_package(Boost REQUIRED CONFIG)
find_package(CapnProto REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

lockstep_layer(replayer . PUBLIC lockstep::recorder
               PRIVATE $<BUILD_INTERFACE:Boost::headers> CapnProto::capnp-rpc fmt::fmt
                       Threads::Threads)

set(CAPNPC_IMPORT_DIRS ${PROJECT_SOURCE_DIR})
capnp_generate_cpp(schema_sources schema_headers process/runner.capnp)
target_include_directories(lockstep_replayer SYSTEM PRIVATE ${PROJECT_BINARY_DIR})
target_sources(lockstep_replayer PRIVATE ${schema_sources})
