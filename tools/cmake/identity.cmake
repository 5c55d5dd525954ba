# lockstep_identify(TARGET)
# Defines `this_build()` in TARGET: the calling project's version, the top-level project's git commit
# and the compiler. In a program it takes the place of the library's.
function(lockstep_identify target)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${target}_identity.cpp)
  add_custom_target(
    ${target}_identity
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${source} -DSOURCE=${CMAKE_SOURCE_DIR}
            -DVERSION=${PROJECT_VERSION}
            "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_SYSTEM_PROCESSOR}"
            -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_identity.cmake
    BYPRODUCTS ${source}
    COMMENT "Checking the build's identity"
    VERBATIM)
  target_sources(${target} PRIVATE ${source})
  add_dependencies(${target} ${target}_identity)
endfunction()
