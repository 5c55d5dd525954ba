#pragma once

// Per-NPC overrides of a behaviour profile. A profile is a struct template over its field type:
// with `Tunable` it is a preset, and with `std::optional` it holds one NPC's overrides (its
// tweaks).

#include <algorithm>
#include <optional>
#include <utility>

#include "core/ai/toolkit/tick_context.h"
#include "core/base/tunable.h"

namespace lockstep {

namespace detail {

template <class A, class B, class Visit>
void for_each_pair(A& first, B& second, Visit&& visit) {
  [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    (visit(A::field_names[Index], std::get<Index>(first.fields()),
           std::get<Index>(second.fields())),
     ...);
  }
  (std::make_index_sequence<A::field_names.size()>());
}

}  // namespace detail

/// Returns the preset with the overrides applied, each clamped to its range.
template <template <template <class> class> class Fields>
Fields<Tunable> with_overrides(Fields<Tunable> profile, const Fields<std::optional>& tweaks) {
  detail::for_each_pair(profile, tweaks, [](auto /*name*/, auto& number, const auto& tweak) {
    if (tweak) {
      number.value = *tweak >= number.min ? std::min(*tweak, number.max) : number.min;
    }
  });
  return profile;
}

/// Copies the fields that are set in `more` into `tweaks`.
template <class Tweaks>
void merge_overrides(Tweaks& tweaks, const Tweaks& more) {
  detail::for_each_pair(tweaks, more, [](auto /*name*/, auto& tweak, const auto& other) {
    tweak = other ? other : tweak;
  });
}

/// Emits a `clamped` event, with the field's name and its clamped value, for each override that is
/// out of range.
template <template <template <class> class> class Fields>
void report_clamped_overrides(const Fields<Tunable>& preset, const Fields<std::optional>& tweaks,
                              EntityId subject, std::vector<AiEvent>& ai_events) {
  const Fields<Tunable> profile = with_overrides(preset, tweaks);
  detail::for_each_pair(profile, tweaks, [&](auto name, const auto& number, const auto& tweak) {
    if (tweak && *tweak != number.value) {
      ai_events.push_back({"clamped", subject, {}, static_cast<float>(number.value), name});
    }
  });
}

}  // namespace lockstep
