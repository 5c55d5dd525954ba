#pragma once

// The JSON responses of the `lockstep view` server. page/types.js has the page's side.

#include "replayer/compare/divergence.h"
#include "tools/app/viewer/run_logs.h"

namespace lockstep::viewer {

/// All that is known of the whole timeline. It grows until `ready` reaches `last_tick`.
struct Timeline {
  std::string run;                   ///< the name of the run that is drawn solid
  std::optional<std::string> ghost;  ///< the name of the run that is drawn over it
  std::vector<std::string> notes;    ///< what else the user must know of what is shown
  Tick first_shown = 0;
  Tick last_tick = 0;
  Tick ready = 0;  ///< events, speeds and the divergence are known up to here
  FirstDivergence divergence;
  /// From here on, the state of a run is known only at `keyframes`.
  std::optional<Tick> keyframes_from;
  std::vector<Tick> keyframes;
  std::vector<EventMarker> marks;  ///< those that the page does not have yet
  std::vector<EventTypeCount> events;
  LOCKSTEP_FIELDS(run, ghost, notes, first_shown, last_tick, ready, divergence, keyframes_from,
                  keyframes, marks, events)
};

struct ObservedFrame {
  Tick tick = 0;
  Observation observation;
  LOCKSTEP_FIELDS(tick, observation)
};

struct FrameResponse {
  Tick tick = 0;
  ObservedFrame run;                   ///< of an earlier tick when this one is not known
  std::optional<ObservedFrame> ghost;  ///< none where it is not known
  LOCKSTEP_FIELDS(tick, run, ghost)
};

/// A field's exact value in each run; none in a run that lacks it.
struct FieldRow {
  std::string group;  ///< `sim.vehicles[id=17]`
  std::string name;   ///< `velocity.x`
  EntityId entity{};
  std::optional<std::string> run;
  std::optional<std::string> ghost;
  bool differs = false;
  LOCKSTEP_FIELDS(group, name, entity, run, ghost, differs)
};

struct DetailsResponse {
  Tick tick = 0;
  EntityId entity{};
  std::vector<FieldRow> state;  ///< all of the entity's fields
  SpeedSeries speeds;
  SpeedSeries ghost_speeds;
  bool compared = false;          ///< whether the state of both runs is known at this tick
  std::vector<FieldRow> changes;  ///< the first of those that differ, of any entity
  std::uint64_t change_count = 0;
  std::vector<EntityId> differing;
  LOCKSTEP_FIELDS(tick, entity, state, speeds, ghost_speeds, compared, changes, change_count,
                  differing)
};

}  // namespace lockstep::viewer
