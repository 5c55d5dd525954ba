find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)

lockstep_layer(cli . PUBLIC lockstep::report lockstep::traces fmt::fmt
               PRIVATE lockstep::viewer $<BUILD_INTERFACE:CLI11::CLI11> spdlog::spdlog)
