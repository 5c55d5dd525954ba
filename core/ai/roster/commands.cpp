#include "core/ai/roster/commands.h"

#include "core/base/error.h"
#include "core/base/text.h"

// GCOVR_EXCL_START: refuses invalid commands
namespace lockstep::roster {

void Teleport::check(const std::string& path) const {
  if (at.has_value() != road.empty()) {
    throw FieldError(path, "give either 'at' or 'road'");
  }
}

void SetMaxHealth::check(const std::string& path) const {
  check_range(health, min_health, max_health, path + ".health");
}

}  // namespace lockstep::roster
// GCOVR_EXCL_STOP
