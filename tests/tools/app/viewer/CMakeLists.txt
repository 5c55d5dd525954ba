# These need Node.js, Chromium and the packages of tools/app/viewer, which tools/test installs.
set(programs "LOCKSTEP=$<TARGET_FILE:lockstep>;TOY=$<TARGET_FILE:toy>;POND=$<TARGET_FILE:pond>")
function(page_test name file)
  add_test(NAME ${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${file}.test.mjs)
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "${programs}"
    LABELS viewer TIMEOUT ${page_timeout} COST 15)
endfunction()

page_test(Play.server server)
page_test(Play.browser browser)
page_test(Play.marks play_marks)
page_test(Play.notices play_notices)
page_test(Play.controls play_controls)
page_test(View.selectors selectors)
page_test(View.server view_server)
page_test(View.browser view_browser)
page_test(View.traces view_traces)
page_test(View.fields view_fields)
page_test(View.any_game view_any_game)
page_test(View.peers view_peers)
page_test(View.explain view_explain)
page_test(View.why view_why)
page_test(View.layout view_layout)

foreach(file IN ITEMS view_browser view_why view_layout)
  lockstep_nightly_test(Firefox.${file} firefox node ${CMAKE_CURRENT_SOURCE_DIR}/${file}.test.mjs)
  set_tests_properties(Firefox.${file} PROPERTIES ENVIRONMENT "${programs};LOCKSTEP_BROWSER=firefox")
endforeach()
