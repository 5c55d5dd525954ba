find_package(EXPAT REQUIRED)
find_package(fmt REQUIRED)
find_package(ZLIB REQUIRED)

lockstep_layer(traces . PUBLIC lockstep::scenario PRIVATE EXPAT::EXPAT fmt::fmt ZLIB::ZLIB)
