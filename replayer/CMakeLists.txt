find_package(Boost REQUIRED CONFIG)
find_package(CapnProto REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

lockstep_layer(replayer . PUBLIC lockstep::recorder
               PRIVATE $<BUILD_INTERFACE:Boost::headers> CapnProto::capnp-rpc fmt::fmt
                       ICU::uc $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
                       simdjson::simdjson Threads::Threads ZLIB::ZLIB)
# Every byte of a trace passes through this file, and only it reads simdjson's large header.
set_source_files_properties(traces/line_parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)

set(CAPNPC_IMPORT_DIRS ${PROJECT_SOURCE_DIR})
capnp_generate_cpp(schema_sources schema_headers process/runner.capnp)
target_include_directories(lockstep_replayer SYSTEM PRIVATE ${PROJECT_BINARY_DIR})
target_sources(lockstep_replayer PRIVATE ${schema_sources})

lockstep_embed_file(lockstep_replayer gdb_watch_script ${CMAKE_CURRENT_SOURCE_DIR}/blame/watch.py)

# `check` carries this library within it, so that a game's own program needs no file beside it.
add_library(lockstep_preload MODULE audit/preload.c)
target_compile_options(lockstep_preload PRIVATE -Wall -Wextra -O1 -g0 -fno-builtin -fno-sanitize=all)
target_link_options(lockstep_preload PRIVATE -s -fno-sanitize=all LINKER:--no-as-needed)
target_link_libraries(lockstep_preload PRIVATE m ${CMAKE_DL_LIBS})
lockstep_embed_file(lockstep_replayer preloaded_library $<TARGET_FILE:lockstep_preload>
                    lockstep_preload)
