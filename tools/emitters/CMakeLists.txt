# <lockstep/trace.h> alone: no library, no flags and no C++.
add_library(lockstep_trace INTERFACE)
add_library(lockstep::trace ALIAS lockstep_trace)
set_target_properties(lockstep_trace PROPERTIES EXPORT_NAME trace)
target_include_directories(lockstep_trace
                           INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/tools/include>)
