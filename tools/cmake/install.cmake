# What `cmake --install` and `cpack` deliver: the program, the harness as a CMake package, and docs.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

if(LOCKSTEP_CITY)
  install(TARGETS lockstep)
endif()
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY tests/examples/pond tests/examples/box2d tests/examples/rts
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/tests/examples)  # where the tutorial links to
install(DIRECTORY tests/examples/c tests/examples/csharp tests/examples/doom tests/examples/godot
                  tests/examples/peers
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/tests/examples USE_SOURCE_PERMISSIONS)
install(FILES tools/include/lockstep/trace.h tools/emitters/LockstepTrace.cs
              tools/emitters/lockstep_trace.gd
        DESTINATION ${CMAKE_INSTALL_DATADIR}/lockstep/emitters)

# The public headers, and under internal/ whatever they include.
set(internal ${CMAKE_INSTALL_INCLUDEDIR}/lockstep/internal)
install(DIRECTORY tools/include/lockstep TYPE INCLUDE)
file(GLOB unread RELATIVE ${PROJECT_SOURCE_DIR} tools/include/lockstep/*.h)
set(installed "")
while(unread)
  list(POP_FRONT unread header)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(STRINGS ${header} includes REGEX "^#include \"")
  list(TRANSFORM includes REPLACE "^#include \"([^\"]+)\".*" "\\1")
  foreach(included IN LISTS includes)
    if(NOT included IN_LIST installed)
      list(APPEND installed ${included})
      list(APPEND unread ${included})
      cmake_path(GET included PARENT_PATH folder)
      install(FILES ${included} DESTINATION ${internal}/${folder})
    endif()
  endforeach()
endwhile()

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/lockstep)
install(TARGETS ${lockstep_harness} EXPORT lockstep-targets
        ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/lockstep
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${internal})
install(TARGETS lockstep_trace EXPORT lockstep-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT lockstep-targets NAMESPACE lockstep:: DESTINATION ${package})
write_basic_package_version_file(lockstep-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(DIRECTORY tools/cmake/coverage DESTINATION ${package} FILES_MATCHING PATTERN *.py
        PATTERN __pycache__ EXCLUDE)
install(DIRECTORY tools/cmake/variants DESTINATION ${package})
install(FILES tools/cmake/lockstep-config.cmake tools/cmake/coverage.cmake tools/cmake/identity.cmake
              tools/cmake/variants.cmake tools/cmake/write_identity.cmake
              ${PROJECT_BINARY_DIR}/lockstep-config-version.cmake
        DESTINATION ${package})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Lockstep project")
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
      "Records a simulation, replays it on another build, and names the field that changed.
The suggested packages are what a game needs to link the libraries, and gdb for blame.")
  set(linked gdb capnproto libcapnp-dev libcsv-dev libexpat1-dev libfmt-dev libicu-dev libsimdjson-dev libspdlog-dev
             libtomlplusplus-dev libxxhash-dev libzstd-dev pkg-config zlib1g-dev)
  list(JOIN linked ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
  include(CPack)
endif()
