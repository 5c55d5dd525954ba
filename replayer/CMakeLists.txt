find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

lockstep_layer(replayer . PUBLIC lockstep::recorder PRIVATE fmt::fmt Threads::Threads)
