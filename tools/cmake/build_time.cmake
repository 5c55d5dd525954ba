# What keeps a first build short, besides the units of layers.cmake: precompiled headers, and less
# optimisation for the code that runs once a command instead of once a tick.

set(lockstep_standard_headers
    <algorithm> <array> <cmath> <functional> <map> <memory> <optional> <span> <string> <variant>
    <vector>)

# lockstep_precompile(NAME HEADERS header... LIKE target [LINK library...])
# Precompiles the headers once, as lockstep_pch_NAME, with the flags of the target LIKE.
function(lockstep_precompile name)
  if(NOT LOCKSTEP_PCH)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 pch "" "LIKE" "HEADERS;LINK")
  set(target lockstep_pch_${name})
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
  add_library(${target} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  target_link_libraries(${target} PRIVATE lockstep::base ${pch_LINK})
  foreach(property COMPILE_OPTIONS POSITION_INDEPENDENT_CODE)
    get_property(value TARGET ${pch_LIKE} PROPERTY ${property})
    set_property(TARGET ${target} PROPERTY ${property} ${value})
  endforeach()
  target_precompile_headers(${target} PRIVATE ${lockstep_standard_headers} ${pch_HEADERS})
endfunction()

# lockstep_use_precompiled(NAME TARGET...)
function(lockstep_use_precompiled name)
  if(NOT LOCKSTEP_PCH)
    return()
  endif()
  foreach(target IN LISTS ARGN)
    target_precompile_headers(${target} REUSE_FROM lockstep_pch_${name})
  endforeach()
endfunction()

# lockstep_optimise_lightly(TARGET...)
# These compile four times as fast at -O1 as at -O3. Results do not depend on the level.
function(lockstep_optimise_lightly)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endforeach()
endfunction()
