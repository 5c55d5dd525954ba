find_package(CapnProto REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

lockstep_layer(viewer .
  PUBLIC lockstep::replayer CapnProto::kj-http
  PRIVATE lockstep::report fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

lockstep_embed(lockstep_viewer page_files page)
