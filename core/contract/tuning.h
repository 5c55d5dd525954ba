#pragma once

// Lists a game's tuning struct as dotted keys, and applies a run's overrides to it.

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/base/fields.h"
#include "core/base/text.h"
#include "core/base/tunable.h"
#include "core/contract/value.h"

namespace lockstep {

LOCKSTEP_ENUM(TuningKind, real, integer, flag)

/// One number of a game's tuning, under its dotted key. A flag is 0 or 1.
struct TuningEntry {
  std::string key;
  TuningKind kind = TuningKind::real;
  double value = 0.0;
  double min = 0.0;
  double max = 0.0;
  std::string unit{};     ///< empty if the game gives none
  std::string meaning{};  ///< empty if the game gives none
  LOCKSTEP_FIELDS(key, kind, value, min, max, unit, meaning)
};

/// The values that a run uses instead of the build's defaults, by key.
using TuningOverrides = std::map<std::string, double, std::less<>>;

/// Throws a `FieldError`, whose path is the key, for an unknown key or a value out of range.
void check_overrides(std::span<const TuningEntry> entries, const TuningOverrides& overrides);

namespace detail {

template <class Tuning, class Visit>
[[gnu::cold, gnu::noinline]] void for_each_tunable(Tuning& tuning, const std::string& key,
                                                   Visit&& visit) {
  if constexpr (HasFields<Tuning>) {
    for_each_field(tuning, [&](std::string_view name, auto& member) {
      for_each_tunable(member, field_path(key, name), visit);
    });
  } else {
    visit(key, tuning);
  }
}

template <class T>
TuningEntry entry_of(const std::string& key, const Tunable<T>& number) {
  if constexpr (std::is_same_v<T, float>) {
    return {key,
            TuningKind::real,
            as_written(number.value),
            as_written(number.min),
            as_written(number.max),
            number.unit,
            number.meaning};
  } else {
    return {key,
            std::is_same_v<T, bool> ? TuningKind::flag : TuningKind::integer,
            static_cast<double>(number.value),
            static_cast<double>(number.min),
            static_cast<double>(number.max),
            number.unit,
            number.meaning};
  }
}

}  // namespace detail

/// Lists every number of a tuning struct. The names of nested structs form the parts of a key.
template <class Tuning>
std::vector<TuningEntry> list_tuning(const Tuning& tuning) {
  std::vector<TuningEntry> entries;
  detail::for_each_tunable(tuning, {}, [&](const std::string& key, const auto& number) {
    entries.push_back(detail::entry_of(key, number));
  });
  return entries;
}

/// Returns this build's defaults with `overrides` applied. Throws as `check_overrides` does.
template <class Tuning>
Tuning resolve_tuning(const TuningOverrides& overrides) {
  Tuning tuning{};
  check_overrides(list_tuning(tuning), overrides);
  detail::for_each_tunable(tuning, {}, [&]<class T>(const std::string& key, Tunable<T>& number) {
    if (const auto found = overrides.find(key); found != overrides.end()) {
      number.value = static_cast<T>(found->second);
    }
  });
  return tuning;
}

}  // namespace lockstep
