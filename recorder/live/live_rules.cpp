#include "recorder/live/live_rules.h"

namespace lockstep::detail {

TuningOverrides overrides_between(const std::vector<TuningEntry>& defaults,
                                  const std::vector<TuningEntry>& used) {
  TuningOverrides overrides;
  for (std::size_t index = 0; index < used.size(); ++index) {
    if (used[index].value != defaults[index].value) {
      overrides[used[index].key] = used[index].value;
    }
  }
  check_overrides(defaults, overrides);
  return overrides;
}

}  // namespace lockstep::detail
