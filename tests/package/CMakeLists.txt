find_package(Python3 REQUIRED COMPONENTS Interpreter)

if(LOCKSTEP_INSTALL AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  foreach(suite Installed Debian Fetched)
    lockstep_nightly_test(Package.${suite} package
                          Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_package.py ${suite})
    set_tests_properties(Package.${suite} PROPERTIES RESOURCE_LOCK install_manifest
                         ENVIRONMENT "LOCKSTEP_BUILD=${PROJECT_BINARY_DIR};CXX=${CMAKE_CXX_COMPILER}")
  endforeach()
endif()
