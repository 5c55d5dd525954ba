find_package(BZip2 REQUIRED)
find_package(EXPAT REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
find_path(OSMIUM_INCLUDE_DIR osmium/version.hpp REQUIRED)
pkg_check_modules(polyclipping REQUIRED IMPORTED_TARGET polyclipping)

lockstep_layer(import .
  PUBLIC lockstep::contract lockstep::world
  PRIVATE BZip2::BZip2 EXPAT::EXPAT fmt::fmt PkgConfig::polyclipping Threads::Threads
          tomlplusplus::tomlplusplus ZLIB::ZLIB)
target_include_directories(lockstep_import SYSTEM PRIVATE ${OSMIUM_INCLUDE_DIR})
