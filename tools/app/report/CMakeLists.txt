find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

lockstep_layer(report . PUBLIC lockstep::replayer
               PRIVATE fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
