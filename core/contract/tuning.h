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
#include "core/contract/types/codecs.h"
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

inline constexpr unsigned not_tuning = trait::not_a_number | trait::constant | trait::no_load;

template <class Tuning, class Visit>
[[gnu::cold, gnu::noinline]] void for_each_tunable(Tuning& tuning, const std::string& key,
                                                   Visit&& visit) {
  if constexpr (HasFields<Tuning> && !HasCodec<std::remove_const_t<Tuning>>) {
    for_each_field(tuning, [&](std::string_view name, auto& member) {
      for_each_tunable(member, field_path(key, name), visit);
    });
  } else if constexpr (storage_of<std::remove_const_t<Tuning>> == Storage::record) {
    for_each_member(tuning, [&](std::string_view name, auto& member) {
      for_each_tunable(member, field_path(key, name), visit);
    });
  } else if constexpr (!std::is_empty_v<Tuning>) {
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
            std::is_same_v<T, bool>  ? TuningKind::flag
            : std::floating_point<T> ? TuningKind::real
                                     : TuningKind::integer,
            static_cast<double>(number.value),
            static_cast<double>(number.min),
            static_cast<double>(number.max),
            number.unit,
            number.meaning};
  }
}

/// A plain number may take any value of its type that a double holds exactly. So may a type that
/// is adapted to a number, such as fixed point.
template <class T>
TuningEntry entry_of(const std::string& key, const T& number) {
  if constexpr (storage_of<T> == Storage::converted) {
    return entry_of(key, save_adapted(number));
  } else {
    using Limits = std::numeric_limits<T>;
    TuningEntry entry = entry_of(key, Tunable<T>{number, Limits::lowest(), Limits::max()});
    if constexpr (std::integral<T>) {
      entry.min = std::max(entry.min, -0x1p53);
      entry.max = std::min(entry.max, 0x1p53);
    }
    return entry;
  }
}

template <class T>
void set_number(Tunable<T>& number, double value) {
  number.value = static_cast<T>(value);
}

template <class T>
void set_number(T& number, double value) {
  if constexpr (storage_of<T> == Storage::converted) {
    load_adapted(number, static_cast<StoredAs<T>>(value));
  } else {
    number = static_cast<T>(value);
  }
}

}  // namespace detail

/// Lists every number of a tuning struct. The names of nested structs form the parts of a key.
template <class Tuning>
std::vector<TuningEntry> list_tuning(const Tuning& tuning) {
  if constexpr (detail::lacks<Tuning, detail::not_tuning>) {
    std::vector<TuningEntry> entries;
    detail::for_each_tunable(tuning, {}, [&](const std::string& key, const auto& number) {
      entries.push_back(detail::entry_of(key, number));
    });
    return entries;
  } else {
    detail::refuse_type<Tuning, detail::not_tuning>();
  }
}

/// Returns this build's defaults with `overrides` applied. Throws as `check_overrides` does.
template <class Tuning>
Tuning resolve_tuning(const TuningOverrides& overrides) {
  Tuning tuning{};
  check_overrides(list_tuning(tuning), overrides);
  if constexpr (detail::lacks<Tuning, detail::not_tuning>) {
    detail::for_each_tunable(tuning, {}, [&](const std::string& key, auto& number) {
      if (const auto found = overrides.find(key); found != overrides.end()) {
        detail::set_number(number, found->second);
      }
    });
  }
  return tuning;
}

}  // namespace lockstep
