find_package(CapnProto REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

lockstep_layer(viewer .
  PUBLIC lockstep::replayer CapnProto::kj-http
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

file(GLOB page_files CONFIGURE_DEPENDS page/*)
add_custom_command(
  OUTPUT page_files.cpp
  COMMAND ${CMAKE_COMMAND} "-DFILES=${page_files}" -DOUTPUT=page_files.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${page_files} embed.cmake
  VERBATIM)
target_sources(lockstep_viewer PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
