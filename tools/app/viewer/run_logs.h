#pragma once

// Logs of a whole run, for the viewer. Each has a size limit, and lowers its resolution to fit it.

#include <map>

#include "recorder/recording.h"

namespace lockstep::viewer {

/// Snapshots of the whole state, from which a seek can start.
class SnapshotLog {
 public:
  void add(Tick tick, Keyframe frame);

  [[nodiscard]] const std::map<Tick, Keyframe>& all() const { return frames_; }

 private:
  std::map<Tick, Keyframe> frames_;
  Tick period_ = 2 * ticks_per_second;
  std::size_t bytes_ = 0;
};

struct SpeedSeries {
  Tick first = 0;
  Tick period = 0;
  std::vector<float> values;  ///< m/s
  LOCKSTEP_FIELDS(first, period, values)
};

/// The speed of every entity over its life.
class SpeedLog {
 public:
  /// Takes every tick, in order.
  void add(Tick tick, const Observation& observation);

  [[nodiscard]] SpeedSeries between(EntityId entity, Tick from, Tick to) const;

 private:
  struct EntityLifetime {
    Tick first = 0;
    std::vector<float> speeds;
  };

  void thin();

  std::map<EntityId, EntityLifetime> lives_;
  Tick period_ = 3;  ///< 50 ms, as the metrics sample
  std::size_t samples_ = 0;
};

struct EventMarker {
  Tick tick = 0;
  Event event;
  LOCKSTEP_FIELDS(tick, event)
};

struct EventTypeCount {
  Name type;
  std::uint64_t count = 0;
  Tick marked = 0;  ///< the last tick with a mark of it
  LOCKSTEP_FIELDS(type, count, marked)
};

/// The events, for the timeline. All are counted; of a common type, only some are marked.
struct EventLog {
  void add(Tick tick, const Observation& observation, Tick last_tick);

  std::vector<EventMarker> marks;
  std::vector<EventTypeCount> counts;
};

}  // namespace lockstep::viewer
