find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(tomlplusplus REQUIRED)

lockstep_layer(scenario . PUBLIC lockstep::replayer
               PRIVATE fmt::fmt ICU::uc tomlplusplus::tomlplusplus)
