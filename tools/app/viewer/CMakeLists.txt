find_package(Boost REQUIRED CONFIG)
find_package(CapnProto REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(zstd REQUIRED)

lockstep_layer(viewer .
  PUBLIC lockstep::replayer CapnProto::kj-http
  PRIVATE lockstep::report $<BUILD_INTERFACE:Boost::headers> fmt::fmt
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
          zstd::libzstd_shared)

lockstep_embed(lockstep_viewer viewer_page_files page)

# g++ 12 at -O1 wrongly sees uninitialised members in kj's promises.
target_compile_options(lockstep_viewer PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
