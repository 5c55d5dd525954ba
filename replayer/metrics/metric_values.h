#pragma once

// The metrics of a run or a speed trace. The names of these fields are the keys of
// `lockstep metrics --json` and of a scenario's expectations; docs/reference/metrics.md defines
// them.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/fields.h"
#include "core/base/ids.h"
#include "core/base/vec2.h"
#include "replayer/metrics/accel_distribution.h"

namespace lockstep {

/// When and where a sample was taken. A recording knows the entity and a trace knows the line.
struct SampleLocation {
  double time = 0.0;  ///< s
  std::optional<EntityId> entity{};
  std::optional<Vec2> position{};
  std::optional<std::uint64_t> line{};
  LOCKSTEP_FIELDS(time, entity, position, line)
};

/// When and where each metric of the same name reached its worst value.
struct WorstMoments {
  std::optional<SampleLocation> accel_max;
  std::optional<SampleLocation> decel_max;
  std::optional<SampleLocation> jerk_max;
  std::optional<SampleLocation> longest_wait;
  LOCKSTEP_FIELDS(accel_max, decel_max, jerk_max, longest_wait)
};

struct MetricValues {
  std::uint64_t samples = 0;
  double accel_p50 = 0.0;  ///< m/s², of the magnitude
  double accel_p99 = 0.0;  ///< m/s², of the magnitude
  double accel_max = 0.0;  ///< m/s²
  double decel_max = 0.0;  ///< m/s², positive
  double accel_over5_share = 0.0;
  std::uint64_t hard_flips = 0;
  double jerk_p99 = 0.0;      ///< m/s³, of the magnitude
  double jerk_max = 0.0;      ///< m/s³, of the magnitude
  double mean_speed = 0.0;    ///< m/s
  double longest_wait = 0.0;  ///< s
  // A speed trace has no events, and so none of these.
  std::optional<std::uint64_t> collisions;
  std::optional<std::uint64_t> stuck_removed;
  std::optional<std::uint64_t> red_runs;
  std::optional<std::uint64_t> junction_crossings;
  LOCKSTEP_FIELDS(samples, accel_p50, accel_p99, accel_max, decel_max, accel_over5_share,
                  hard_flips, jerk_p99, jerk_max, mean_speed, longest_wait, collisions,
                  stuck_removed, red_runs, junction_crossings)
};

/// All entities of a kind, or those of one class within it.
struct MetricGroup {
  std::string kind;
  std::string class_;  ///< empty for the whole kind
  MetricValues figures;
  WorstMoments worst;
  AccelDistribution spread{};  ///< of a whole kind only
  LOCKSTEP_FIELDS(kind, class_, figures, worst, spread)
};

struct EventCount {
  std::string type;
  std::uint64_t count = 0;
  LOCKSTEP_FIELDS(type, count)
};

struct MetricSummary {
  std::vector<MetricGroup> groups;  ///< by name, each kind before its classes
  std::vector<EventCount> events;   ///< by name
  LOCKSTEP_FIELDS(groups, events)
};

}  // namespace lockstep
