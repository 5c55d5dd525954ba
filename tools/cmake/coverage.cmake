# lockstep_coverage(PROGRAM [TARGETS target...] [SOURCES folder...] [ROOT folder] [DEFINE setting...])
# Writes the script PROGRAM-coverage at the top of the build tree. It builds PROGRAM again in
# coverage/, with counters in TARGETS (by default PROGRAM), runs the gate in ROOT, and lists what no
# scenario reaches in SOURCES. Both default to the calling project's folder. That build starts from
# this one's cache, with each DEFINE, such as `MY_TESTS=OFF`, on top.
function(lockstep_coverage program)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ROOT" "TARGETS;SOURCES;DEFINE")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "lockstep_coverage: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(LOCKSTEP_COVERAGE)
    _lockstep_instrument(${program} ${arg_TARGETS})
    return()
  endif()

  set(settings ${CMAKE_BINARY_DIR}/CMakeFiles/${program}-coverage.cmake)
  _lockstep_write_cache(${settings})
  set(words --project ${CMAKE_SOURCE_DIR} --build ${CMAKE_BINARY_DIR}/coverage --program ${program}
            --configure=-G${CMAKE_GENERATOR} --configure=-C${settings})
  list(TRANSFORM arg_DEFINE PREPEND --configure=-D)
  list(APPEND words ${arg_DEFINE})
  foreach(key ROOT SOURCES)
    if(NOT arg_${key})
      set(arg_${key} ${PROJECT_SOURCE_DIR})
    endif()
    string(TOLOWER ${key} option)
    foreach(folder IN LISTS arg_${key})
      cmake_path(ABSOLUTE_PATH folder NORMALIZE)
      list(APPEND words --default-${option} ${folder})
    endforeach()
  endforeach()
  list(PREPEND words ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/coverage/main.py)
  list(TRANSFORM words REPLACE "'" "'\\\\''")
  list(JOIN words "' '" words)
  file(GENERATE OUTPUT ${CMAKE_BINARY_DIR}/${program}-coverage
       CONTENT "#!/bin/sh\nexec python3 -B '${words}' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
                        WORLD_EXECUTE)
endfunction()

function(_lockstep_instrument program)
  set(targets ${ARGN})
  if(NOT targets)
    set(targets ${program})
  endif()
  foreach(target IN LISTS targets)
    # An optimiser would merge the branches that are to be counted.
    target_compile_options(${target} PRIVATE --coverage -O0)
    target_link_options(${target} PUBLIC --coverage)
    set_target_properties(${target} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  endforeach()
  file(GENERATE OUTPUT ${CMAKE_BINARY_DIR}/${program}.coverage-build
       CONTENT "$<TARGET_FILE:${program}>\n${CMAKE_CXX_COMPILER_ID}\n${CMAKE_CXX_COMPILER_VERSION}\n")
endfunction()

# Writes the cache entries that a user can set, as a script for `cmake -C`.
function(_lockstep_write_cache file)
  get_cmake_property(names CACHE_VARIABLES)
  set(text "")
  foreach(name IN LISTS names)
    get_property(type CACHE ${name} PROPERTY TYPE)
    if(NOT type MATCHES "^(INTERNAL|STATIC)$" AND NOT name STREQUAL "FETCHCONTENT_BASE_DIR")
      string(REPLACE UNINITIALIZED STRING type ${type})
      string(APPEND text "set([==[${name}]==] [==[$CACHE{${name}}]==] CACHE ${type} \"\" FORCE)\n")
    endif()
  endforeach()
  file(WRITE ${file} "${text}")
endfunction()
