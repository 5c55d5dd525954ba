#include "core/ai/chasers/gangs.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/world/level/level.h"

namespace lockstep::chasers {

const Gang* find_gang(std::span<const Gang> gangs, const Name& name) {
  const auto found = std::ranges::find(gangs, name, &Gang::name);
  return found != gangs.end() ? &*found : nullptr;
}

bool are_rivals(const Gang& first, const Gang& second) {
  return std::ranges::count(first.rivals, second.name) > 0 ||
         std::ranges::count(second.rivals, first.name) > 0;
}

// GCOVR_EXCL_START: refuses a bad scenario
void check_gang_name(std::span<const Gang> gangs, const Name& name, const std::string& path) {
  if (find_gang(gangs, name) == nullptr) {
    std::vector<std::string_view> names(gangs.size());
    std::ranges::transform(gangs, names.begin(), [](const Gang& each) { return each.name.view(); });
    throw FieldError(path, gangs.empty() ? "the scenario has no 'gangs'"
                                         : unknown_name("gang", name.view(), names));
  }
}

void check_gangs(std::span<const Gang> gangs) {
  check_range(static_cast<double>(gangs.size()), 0.0, max_gangs, "gangs");
  for (std::size_t index = 0; index < gangs.size(); ++index) {
    const Gang& gang = gangs[index];
    const std::string path = item_path("gangs", index);
    if (gang.name == Name{} || find_gang(gangs, gang.name) != &gang) {
      throw FieldError(field_path(path, "name"), "each gang needs a name of its own");
    }
    if (gang.turf) {
      check_place(gang.turf->at, field_path(path, "turf.at"));
      check_range(gang.turf->radius, 0.5F, level_extent, field_path(path, "turf.radius"));
    }
    for (const Name& rival : gang.rivals) {
      check_gang_name(gangs, rival, field_path(path, "rivals"));
      if (rival == gang.name) {
        throw FieldError(field_path(path, "rivals"), "a gang cannot be its own rival");
      }
    }
  }
}
// GCOVR_EXCL_STOP

}  // namespace lockstep::chasers
