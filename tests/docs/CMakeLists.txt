find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_test(NAME Docs.Links COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_docs.py Links)
if(LOCKSTEP_INSTALL AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_test(NAME Docs.Readme
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_docs.py Readme)
  set_tests_properties(Docs.Readme PROPERTIES ENVIRONMENT LOCKSTEP_BUILD=${PROJECT_BINARY_DIR})
  add_test(NAME Docs.Guides
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_docs.py Guides)
  set_tests_properties(Docs.Guides PROPERTIES RESOURCE_LOCK install_manifest COST 30
                       ENVIRONMENT "LOCKSTEP_BUILD=${PROJECT_BINARY_DIR};CXX=${CMAKE_CXX_COMPILER}")
endif()
