# Runs on every build, and rewrites OUTPUT only when the identity has changed, so that a new commit
# recompiles that one small file.
execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=*
                WORKING_DIRECTORY ${SOURCE} OUTPUT_VARIABLE COMMIT
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT COMMIT)
  set(COMMIT "unknown commit")
endif()
if(NOT VERSION)
  set(VERSION 0)
endif()
file(CONFIGURE OUTPUT ${OUTPUT} @ONLY CONTENT [[
#include "recorder/build_identity.h"

lockstep::BuildIdentity lockstep::this_build() { return {"@VERSION@", "@COMMIT@", "@COMPILER@"}; }
]])
