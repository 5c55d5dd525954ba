find_package(Python3 REQUIRED COMPONENTS Interpreter)

# A second build of the program, with one line planted in the vehicle step. Its own copy of that
# file comes first on the link line, so the library's is left out.
set(original ${PROJECT_SOURCE_DIR}/core/sim/vehicles/vehicle_step.cpp)
set(line "follow_surface(vehicle, physics, world);")
file(READ ${original} source)
string(REPLACE "${line}" "${line} if (vehicle.speed() > 11.0F) { vehicle.steer += 0.001F; }"
               planted "${source}")
if(planted STREQUAL source)
  message(FATAL_ERROR "${original} no longer has the line `${line}`; plant after another one")
endif()
file(CONFIGURE OUTPUT planted_step.cpp CONTENT "@planted@" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${original})

add_executable(lockstep_planted planted_step.cpp $<TARGET_OBJECTS:lockstep>)
get_target_property(libraries lockstep LINK_LIBRARIES)
target_link_libraries(lockstep_planted PRIVATE ${libraries})

add_executable(duel ${PROJECT_SOURCE_DIR}/tests/support/duel.cpp)
target_link_libraries(duel PRIVATE lockstep::cli)
lockstep_optimise_lightly(duel)
lockstep_warnings(duel)

foreach(suite OwnMetrics Proofs Suites CostAndRandomPlayers Gates CityCases)
  add_test(NAME Verdicts.${suite}
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_verdicts.py ${suite})
  set_property(TEST Verdicts.${suite} PROPERTY ENVIRONMENT LOCKSTEP=$<TARGET_FILE:lockstep>
               LOCKSTEP_PLANTED=$<TARGET_FILE:lockstep_planted> LOCKSTEP_TOY=$<TARGET_FILE:toy>
               LOCKSTEP_DUEL=$<TARGET_FILE:duel>)
  set_property(TEST Verdicts.${suite} PROPERTY LABELS diff)
endforeach()

foreach(suite TwoBuilds TheCity BadChildren TwoRecordings Bisect)
  add_test(NAME Diff.${suite}
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_diff.py ${suite})
  set_property(TEST Diff.${suite} PROPERTY ENVIRONMENT LOCKSTEP=$<TARGET_FILE:lockstep>
               LOCKSTEP_PLANTED=$<TARGET_FILE:lockstep_planted> LOCKSTEP_TOY=$<TARGET_FILE:toy>)
  set_property(TEST Diff.${suite} PROPERTY LABELS diff)
endforeach()
