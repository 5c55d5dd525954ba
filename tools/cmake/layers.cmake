# What every target of the project shares.

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
endif()

find_program(LOCKSTEP_CCACHE ccache)
if(LOCKSTEP_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${LOCKSTEP_CCACHE})
endif()

function(lockstep_warnings target)
  # Designated initialisers leave out members that have a default, on purpose.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                         -Wno-sign-conversion -Wno-missing-field-initializers
                         $<$<BOOL:${LOCKSTEP_WERROR}>:-Werror>)
endfunction()

# lockstep_layer(NAME FOLDER [PUBLIC target...] [PRIVATE target...])
# Makes the static library lockstep_NAME, also known as lockstep::NAME, of the sources in FOLDER.
function(lockstep_layer name folder)
  cmake_parse_arguments(PARSE_ARGV 2 layer "" "" "PUBLIC;PRIVATE")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(lockstep_${name} STATIC ${sources})
  add_library(lockstep::${name} ALIAS lockstep_${name})
  target_link_libraries(lockstep_${name} PUBLIC ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})
  lockstep_warnings(lockstep_${name})
endfunction()
