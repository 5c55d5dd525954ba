#pragma once

// The JSON responses of the `lockstep view` server. page/types.js has the page's side.

#include "core/contract/explanation.h"
#include "replayer/compare/divergence.h"
#include "tools/app/viewer/entity_log.h"
#include "tools/app/viewer/run_logs.h"

namespace lockstep::viewer {

/// The box around every place where an entity has been.
struct Extent {
  Vec2 low;
  Vec2 high;
  float bottom = 0.0F;
  float top = 0.0F;
  LOCKSTEP_FIELDS(low, high, bottom, top)
};

/// All that is known of the whole timeline. It grows until `ready` reaches `last_tick`.
struct Timeline {
  std::string run;                       ///< the name of the run that is drawn solid
  std::optional<std::string> ghost;      ///< the name of the run that is drawn over it
  std::vector<std::string> more_ghosts;  ///< the names of further peers
  std::vector<std::string> notes;        ///< what else the user must know of what is shown
  Tick first_shown = 0;
  std::optional<std::string> first_entity;  ///< the id or the name to select, from `--entity`
  std::string command;                      ///< that opens these runs again
  Tick first_tick = 0;
  Tick last_tick = 0;
  double rate = 0.0;     ///< ticks a second
  Tick chart_reach = 0;  ///< how far a chart extends either side of the playhead
  bool is_trace = false;
  std::optional<Extent> extent;  ///< of a trace, which has no scenery to fit the camera to
  Tick ready = 0;                ///< events, speeds and the divergence are known up to here
  FirstDivergence divergence;
  /// From here on, the state of a run is known only at `keyframes`.
  std::optional<Tick> keyframes_from;
  std::vector<Tick> keyframes;
  std::vector<EventMarker> marks;  ///< those that the page does not have yet
  std::vector<EventTypeCount> events;
  LOCKSTEP_FIELDS(run, ghost, more_ghosts, notes, first_shown, first_entity, command, first_tick,
                  last_tick, rate, chart_reach, is_trace, extent, ready, divergence, keyframes_from,
                  keyframes, marks, events)

  void add_ghost(std::string name) {
    (ghost ? more_ghosts.emplace_back() : ghost.emplace()) = std::move(name);
  }
};

/// The part of an entity's details that is drawn.
struct Pose {
  EntityId id{};
  std::optional<ObservedRotation> rotation;
  float height = 0.0F;
  LOCKSTEP_FIELDS(id, rotation, height)
};

struct ObservedFrame {
  Tick tick = 0;
  Observation observation;
  std::vector<Pose> poses;
  LOCKSTEP_FIELDS(tick, observation, poses)
};

struct FrameResponse {
  Tick tick = 0;
  ObservedFrame run;                   ///< of another tick when this one is not known
  std::optional<ObservedFrame> ghost;  ///< none where it is not known
  std::optional<Tick> previous;        ///< the ticks on either side, in a run that skips some
  std::optional<Tick> next;
  std::vector<std::optional<ObservedFrame>> more_ghosts{};
  LOCKSTEP_FIELDS(tick, run, ghost, previous, next, more_ghosts)
};

/// A number or a boolean can be charted, and something with parts can be opened.
LOCKSTEP_ENUM(RowKind, text, number, parts)

/// A field's exact value in each run; none in a run that lacks it.
struct FieldRow {
  std::string group;  ///< `sim.vehicles[id=17]`
  std::string name;   ///< `velocity.x`
  std::string path{};
  RowKind kind = RowKind::text;
  std::optional<EntityId> entity{};
  std::optional<std::string> run{};
  std::optional<std::string> ghost{};
  bool differs = false;
  std::optional<EntityId> link{};  ///< the entity that the run's value names
  LOCKSTEP_FIELDS(group, name, path, kind, entity, run, ghost, differs, link)
};

/// One page of the fields or items under a path.
struct StateListing {
  std::string path;
  std::uint32_t first = 0;
  std::uint32_t page_size = 0;
  std::uint64_t count = 0;  ///< on all pages
  std::vector<FieldRow> rows{};
  LOCKSTEP_FIELDS(path, first, page_size, count, rows)
};

struct WhyRow {
  Explanation line;
  std::string other_title;
  LOCKSTEP_FIELDS(line, other_title)
};

struct DetailsResponse {
  Tick tick = 0;
  std::optional<EntityId> entity;
  std::string name;         ///< "traffic bus 2"; empty if it is not observed
  std::string given_name;   ///< by the scenario
  std::vector<WhyRow> why;  ///< the line about its mode is of the tick of `mode_change`
  std::optional<ModeChange> mode_change;
  std::vector<FieldRow> state;  ///< all of the entity's fields
  SpeedSeries speeds;
  SpeedSeries ghost_speeds;
  std::optional<StateListing> listing;
  bool compared = false;          ///< whether the state of both runs is known at this tick
  std::vector<FieldRow> changes;  ///< the first of those that differ, of any entity
  std::uint64_t change_count = 0;
  std::uint64_t unshared_count = 0;  ///< fields that only one run's layout has
  std::vector<EntityId> differing;
  LOCKSTEP_FIELDS(tick, entity, name, given_name, why, mode_change, state, speeds, ghost_speeds,
                  listing, compared, changes, change_count, unshared_count, differing)
};

/// A field at one tick; none in a run that lacks it there, or whose state is not known.
struct Sample {
  Tick tick = 0;
  std::optional<double> run;
  std::optional<double> ghost;
  Name cause{};  ///< instead of those two, when an entity is sampled: see `Explanation::cause`
  LOCKSTEP_FIELDS(tick, run, ghost, cause)
};

struct SamplesResponse {
  std::vector<Sample> samples;
  std::uint64_t next = 0;  ///< the tick to go on from, which is past `until` once all are sent
  LOCKSTEP_FIELDS(samples, next)
};

/// The value that a field has from a tick on.
struct HeldValue {
  Tick tick = 0;
  std::string text;
  std::uint32_t digest = 0;  ///< of the whole value, which `text` may only sum up
  LOCKSTEP_FIELDS(tick, text, digest)
};

struct HistoryResponse {
  std::vector<HeldValue> values;  ///< at the first tick that was read, and at each change
  std::uint64_t next = 0;         ///< as for samples
  LOCKSTEP_FIELDS(values, next)
};

}  // namespace lockstep::viewer
