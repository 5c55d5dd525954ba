# The emitters, and the examples that use them. What needs more than g++ runs nightly.

find_package(Python3 REQUIRED COMPONENTS Interpreter)

# The tests compile these themselves. The targets are for the warnings and for clang-tidy.
add_library(c_emitter_users OBJECT drive.c drive_ring.c drive_scopes.c ../examples/c/coins.c)
add_library(c_ring_users OBJECT ring_allocations.c ../examples/peers/peers.c)
target_include_directories(c_ring_users PRIVATE ../examples/peers)
foreach(target c_emitter_users c_ring_users)
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_link_libraries(${target} PRIVATE lockstep::trace)
  lockstep_warnings(${target})
endforeach()

# emitter_suites(FILE PREFIX LABEL SUITE...): adds a test for each, nightly if it has a label.
function(emitter_suites file prefix label)
  foreach(suite IN LISTS ARGN)
    set(command Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${suite})
    if(label)
      lockstep_nightly_test(${prefix}.${suite} ${label} ${command})
    else()
      add_test(NAME ${prefix}.${suite} COMMAND ${command})
    endif()
    set_tests_properties(${prefix}.${suite} PROPERTIES ENVIRONMENT LOCKSTEP=$<TARGET_FILE:lockstep>)
  endforeach()
endfunction()

emitter_suites(test_emitters.py Emitter "" Gcc GccAsCpp RingAllocations)
emitter_suites(test_emitters.py Emitter engines Clang ClangAsCpp Mono Godot)
emitter_suites(test_emitters.py Emitter windows Mingw)
emitter_suites(test_examples.py TraceExample "" C)
emitter_suites(test_peers_example.py TraceExample "" Peers)
emitter_suites(test_examples.py TraceExample engines CSharp Doom Godot)
emitter_suites(test_examples.py TraceExample windows Mingw)
