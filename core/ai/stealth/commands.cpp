#include "core/ai/stealth/commands.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/world/level/level.h"

namespace lockstep::stealth {
namespace {

// GCOVR_EXCL_START: refuses a bad scenario
template <class Command>
void check_post(const Command& command, const std::string& path) {
  check_place(command.at, path + ".at");
  check_range(command.y, -level_extent, level_extent, path + ".y");
  if (command.weapon == Item::grenade || command.weapon == Item::medkit) {
    throw FieldError(path + ".weapon", "a guard carries a gun, or its 'fists'");
  }
}

}  // namespace

void SpawnSentry::check(const std::string& path) const {
  check_post(*this, path);
  check_range(heading, -360.0, 360.0, path + ".heading");
  check_routine(route, schedule, hours, path);
  const bool is_given_a_gun = weapon != SpawnSentry{}.weapon && weapon != Item::fists;
  if (role == SentryRole::civilian && is_given_a_gun) {
    throw FieldError(path + ".weapon", "only a guard carries a weapon");
  }
}

void SpawnGuards::check(const std::string& path) const {
  constexpr double largest_group = 20;
  check_post(*this, path);
  check_range(count, 1.0, largest_group, path + ".count");
}
// GCOVR_EXCL_STOP

}  // namespace lockstep::stealth
