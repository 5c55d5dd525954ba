find_package(EXPAT REQUIRED)
find_package(fmt REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)

lockstep_layer(scenario . PUBLIC lockstep::replayer
               PRIVATE EXPAT::EXPAT fmt::fmt tomlplusplus::tomlplusplus ZLIB::ZLIB)
