#pragma once

// The table that every game starts from: the smoothness, flow and safety of its vehicles.

#include <algorithm>
#include <cstdint>
#include <optional>

#include "core/contract/metric_table.h"

namespace lockstep {

/// The kind of a vehicle in a speed trace that names none.
inline constexpr const char* default_vehicle_kind = "traffic";

/// The margins of extremes and medians are wide because they vary so much from seed to seed that a
/// narrow one would take thousands of seeds to prove.
inline MetricTable default_metrics() {
  using enum MetricDirection;
  using metric_source::Owner;
  const auto speed = [](const std::string& figure, MetricDirection better, MetricMargin margin,
                        const char* unit) {
    return MetricSpec{"*." + figure, metric_source::SpeedTracker{figure}, better, margin, unit};
  };
  const auto events = [](Name type, Owner owner = Owner::subject) {
    return metric_source::Events{.types = {type}, .owner = owner};
  };
  constexpr MetricMargin rare{0.05, 0.1};
  return {
      speed("samples", ignore, {}, ""),
      speed("accel_p50", lower, {0.02, 0.05}, "m/s²"),
      speed("accel_p99", lower, {0.05, 0.01}, "m/s²"),
      speed("accel_max", lower, {0.1, 0.01}, "m/s²"),
      speed("decel_max", lower, {0.1, 0.05}, "m/s²"),
      speed("accel_over5_share", lower, {0.0001, 0.1}, "share"),
      speed("hard_flips", lower, rare, ""),
      speed("jerk_p99", lower, {0.1, 0.01}, "m/s³"),
      speed("jerk_max", lower, {1.0, 0.2}, "m/s³"),
      speed("mean_speed", higher, {0.02, 0.015}, "m/s"),
      speed("longest_wait", lower, {0.5, 0.1}, "s"),
      {"*.collisions", events(event_type::collision, Owner::both), lower, rare},
      {"*.stuck_removed", events(event_type::stuck_removed), lower, rare},
      {"*.red_runs", events(event_type::red_run), lower, rare},
      {"*.junction_crossings", events(event_type::junction_crossing), higher, {{0.1, 0.02}}},
      {"*.present", metric_source::Presence{}, higher, {{0.1}}},
  };
}

/// That table's values for one kind or class, as recordings and the RPC have held them since
/// format 1.
struct DefaultFigures {
  std::uint64_t samples = 0;
  double accel_p50 = 0.0;
  double accel_p99 = 0.0;
  double accel_max = 0.0;
  double decel_max = 0.0;
  double accel_over5_share = 0.0;
  std::uint64_t hard_flips = 0;
  double jerk_p99 = 0.0;
  double jerk_max = 0.0;
  double mean_speed = 0.0;
  double longest_wait = 0.0;
  std::optional<std::uint64_t> collisions;
  std::optional<std::uint64_t> stuck_removed;
  std::optional<std::uint64_t> red_runs;
  std::optional<std::uint64_t> junction_crossings;
  LOCKSTEP_FIELDS(samples, accel_p50, accel_p99, accel_max, decel_max, accel_over5_share,
                  hard_flips, jerk_p99, jerk_max, mean_speed, longest_wait, collisions,
                  stuck_removed, red_runs, junction_crossings)
};

inline bool is_default_figure(std::string_view name) {
  return std::ranges::count(DefaultFigures::field_names, name) > 0;
}

}  // namespace lockstep
