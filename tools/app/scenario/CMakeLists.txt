find_package(fmt REQUIRED)
find_package(tomlplusplus REQUIRED)

lockstep_layer(scenario . PUBLIC lockstep::replayer
               PRIVATE fmt::fmt tomlplusplus::tomlplusplus)
