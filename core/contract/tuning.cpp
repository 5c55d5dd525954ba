#include "core/contract/tuning.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"

namespace lockstep {
namespace {

void check_override(std::span<const TuningEntry> entries, const std::string& key, double value) {
  const auto entry = std::find_if(entries.begin(), entries.end(),
                                  [&](const TuningEntry& each) { return each.key == key; });
  if (entry == entries.end()) {
    std::vector<std::string_view> keys;
    for (const TuningEntry& each : entries) {
      keys.emplace_back(each.key);
    }
    throw FieldError(key, unknown_name("tuning key", key, keys));
  }
  check_range(value, entry->min, entry->max, key);
  if (entry->kind != TuningKind::real && std::floor(value) != value) {
    throw FieldError(key, to_text(value) + " is not a whole number");
  }
}

}  // namespace

void check_overrides(std::span<const TuningEntry> entries, const TuningOverrides& overrides) {
  for (const auto& [key, value] : overrides) {
    check_override(entries, key, value);
  }
}

}  // namespace lockstep
