find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json REQUIRED)

lockstep_layer(report . PUBLIC lockstep::replayer
               PRIVATE fmt::fmt ICU::uc $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
