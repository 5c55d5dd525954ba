# What every target of the project shares.

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
endif()

find_program(LOCKSTEP_CCACHE ccache)
if(LOCKSTEP_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # ccache needs the sloppiness for precompiled headers. Its depend mode spares a preprocessor run.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_DEPEND=1
      CCACHE_SLOPPINESS=pch_defines,time_macros ${LOCKSTEP_CCACHE})
endif()

function(lockstep_warnings target)
  # Designated initialisers leave out members that have a default, on purpose.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                         -Wno-sign-conversion -Wno-missing-field-initializers
                         $<$<BOOL:${LOCKSTEP_WERROR}>:-Werror>)
endfunction()

# lockstep_units(TARGET SOURCE...)
# Compiles up to LOCKSTEP_UNIT_SIZE of the sources as one unit, which reads their headers once. No
# unit spans two folders, so a private name need only be unique in its own.
function(lockstep_units target)
  if(LOCKSTEP_UNIT_SIZE LESS 2)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # A unit names its sources by absolute path, which would keep ccache to one checkout.
  target_compile_options(${target} PRIVATE -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
  foreach(source IN LISTS ARGN)
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${source})
    cmake_path(GET path PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER ${folder} folder)
    list(LENGTH sources_of_${folder} earlier)
    list(APPEND sources_of_${folder} ${source})
    math(EXPR unit "${earlier} / ${LOCKSTEP_UNIT_SIZE}")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder}_${unit})
  endforeach()
endfunction()

# lockstep_sources(VARIABLE PATH...)
# Lists the given sources and those under the given folders, at any depth. A path without any is
# an error.
function(lockstep_sources variable)
  set(all "")
  foreach(folder IN LISTS ARGN)
    if(folder MATCHES "\\.cpp$")
      file(GLOB found CONFIGURE_DEPENDS ${folder})
    else()
      file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.cpp)
    endif()
    if(NOT found)
      message(FATAL_ERROR "No source file under ${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
    endif()
    list(APPEND all ${found})
  endforeach()
  set(${variable} ${all} PARENT_SCOPE)
endfunction()

# lockstep_one_unit(FOLDER)
# Joins all the sources under FOLDER, at any depth, into one unit. Call it after `lockstep_layer`.
function(lockstep_one_unit folder)
  lockstep_sources(sources ${folder})
  string(MAKE_C_IDENTIFIER ${folder} unit)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
endfunction()

# lockstep_layer(NAME FOLDER [PUBLIC target...] [PRIVATE target...])
# Makes the static library lockstep_NAME, also known as lockstep::NAME, of the sources under FOLDER.
function(lockstep_layer name folder)
  cmake_parse_arguments(PARSE_ARGV 2 layer "" "" "PUBLIC;PRIVATE")
  lockstep_sources(sources ${folder})
  add_library(lockstep_${name} STATIC ${sources})
  add_library(lockstep::${name} ALIAS lockstep_${name})
  set_target_properties(lockstep_${name} PROPERTIES EXPORT_NAME ${name})
  target_link_libraries(lockstep_${name} PUBLIC ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})
  lockstep_warnings(lockstep_${name})
  lockstep_units(lockstep_${name} ${sources})
endfunction()

# lockstep_line_tables(TARGET...)
# Gives optimised code what `blame` needs, which is cheap: functions and lines, but no variables.
# The paths are relative to the checkout, so that ccache serves other checkouts too.
function(lockstep_line_tables)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE
                           "$<$<CONFIG:Release>:-g1;-fdebug-prefix-map=${PROJECT_SOURCE_DIR}=.>")
  endforeach()
endfunction()

# lockstep_embed(TARGET FUNCTION FOLDER)
# Defines FUNCTION in TARGET. It returns the text files under FOLDER, each as an `EmbeddedFile`.
function(lockstep_embed target function folder)
  cmake_path(ABSOLUTE_PATH folder)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
  if(NOT names)
    message(FATAL_ERROR "No file to embed under ${folder}")
  endif()
  list(TRANSFORM names PREPEND ${folder}/ OUTPUT_VARIABLE files)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_embedded.cmake)
  add_custom_command(
    OUTPUT ${function}.cpp
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} "-DFILES=${names}" -DFUNCTION=${function}
            -DOUTPUT=${function}.cpp -P ${script}
    DEPENDS ${files} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
endfunction()

# lockstep_embed_file(TARGET FUNCTION FILE [DEPENDENCY...])
# Defines FUNCTION in TARGET. It returns the bytes of FILE as a `std::string_view`.
function(lockstep_embed_file target function file)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_embedded_file.cmake)
  add_custom_command(
    OUTPUT ${function}.cpp
    COMMAND ${CMAKE_COMMAND} -DFILE=${file} -DFUNCTION=${function} -DOUTPUT=${function}.cpp
            -P ${script}
    DEPENDS ${file} ${script} ${ARGN}
    VERBATIM)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
endfunction()
