#pragma once

// Logs of a whole run, for the viewer. Each has a size limit, and lowers its resolution to fit it.

#include <map>

#include "recorder/recording.h"

namespace lockstep::viewer {

/// Snapshots of the whole state, from which a seek can start.
class SnapshotLog {
 public:
  explicit SnapshotLog(TickRate rate) : period_(rate.period(2.0)) {}

  void add(Tick tick, Keyframe frame);

  [[nodiscard]] const std::map<Tick, Keyframe>& all() const { return frames_; }

 private:
  std::map<Tick, Keyframe> frames_;
  Tick period_;
  std::size_t bytes_ = 0;
};

struct SpeedSeries {
  std::vector<Tick> ticks{};
  std::vector<float> values{};  ///< in the game's unit of length, a second
  bool is_measured = false;     ///< from positions, since the run gives no speed
  std::vector<Vec2> trail{};    ///< where a trace's entity was at these times
  LOCKSTEP_FIELDS(ticks, values, is_measured, trail)
};

/// The speed of every entity over its life.
class SpeedLog {
 public:
  /// Samples every 50 ms, as the metrics do.
  explicit SpeedLog(TickRate rate) : period_(rate.period(0.05)) {}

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
  Tick period_;
  std::size_t samples_ = 0;
};

struct EventMarker {
  Tick tick = 0;
  Event event;
  std::optional<std::string> subject;  ///< its id as the user knows it, if the event has one
  LOCKSTEP_FIELDS(tick, event, subject)
};

/// An event that leaves out its subject's kind or its position gets them from the subject.
EventMarker marker_of(Tick tick, Event event, bool has_subject, const Observation& observation);

struct EventTypeCount {
  Name type;
  std::uint64_t count = 0;
  Tick marked = 0;  ///< the last tick with a mark of it
  LOCKSTEP_FIELDS(type, count, marked)
};

/// The events, for the timeline. All are counted; of a common type, only some are marked.
struct EventLog {
  /// Counts an event of a run that is `length` ticks long. Returns whether to mark it.
  bool count(Tick tick, Name type, Tick length);

  std::vector<EventMarker> marks;
  std::vector<EventTypeCount> counts;
};

}  // namespace lockstep::viewer
