find_package(Python3 REQUIRED COMPONENTS Interpreter)

# The suite `Fetched` compiles the harness again, so it is run apart: see docs/architecture.md.
if(LOCKSTEP_INSTALL AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  foreach(suite Installed Debian)
    add_test(NAME Package.${suite}
             COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_package.py ${suite})
    set_tests_properties(Package.${suite} PROPERTIES RESOURCE_LOCK install_manifest
                         ENVIRONMENT "LOCKSTEP_BUILD=${PROJECT_BINARY_DIR};CXX=${CMAKE_CXX_COMPILER}")
  endforeach()
endif()
