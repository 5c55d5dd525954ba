# These need Node.js, Chromium and the packages of tools/viewer, which tools/test installs.
foreach(name IN ITEMS server browser)
  add_test(NAME Play.${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.mjs)
  set_tests_properties(Play.${name} PROPERTIES
    ENVIRONMENT LOCKSTEP=$<TARGET_FILE:lockstep>
    TIMEOUT 300)
endforeach()
