#include "core/ai/chasers/commands.h"

#include "core/base/error.h"

namespace lockstep::chasers {

// GCOVR_EXCL_START: refuses a bad scenario
void SpawnChaser::check(const std::string& path) const {
  check_routine(route, schedule, hours, path);
}

std::string_view SpawnChaser::error_key(const Name& refusal) const {
  if (at) {
    return "at";
  }
  return refusal == Name{"no_such_player"} ? "player" : "";
}
// GCOVR_EXCL_STOP

}  // namespace lockstep::chasers
