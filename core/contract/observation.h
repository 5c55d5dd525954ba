#pragma once

// The observation: what a player could see at one tick. It is the only data that metrics,
// expectations, `export` and the viewer use.
//
// The observation's hash decides between `state-only` and `diverged`, so its layout is part of the
// recording format: a new member here turns every stored recording `diverged`. That is why
// `details` is packed only when it has any; see observation_bytes.h.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/fields.h"
#include "core/base/ids.h"
#include "core/base/name.h"
#include "core/base/vec2.h"

namespace lockstep {

/// Smoothness is measured on vehicles alone; `export` lists vehicles and characters.
LOCKSTEP_ENUM(Form, vehicle, character, object)

struct ObservedEntity {
  EntityId id{};
  Form form = Form::vehicle;
  Name kind;    ///< who controls it: `player`, `traffic`...
  Name class_;  ///< what it is: `sedan`, `bus`...
  Name role;
  Name mode;
  Vec2 position;         ///< m, its centre
  float y = 0.0F;        ///< m, the height that it stands at
  float heading = 0.0F;  ///< rad, from +z toward +x
  float speed = 0.0F;    ///< m/s, measured along the heading
  float length = 0.0F;   ///< m
  float width = 0.0F;    ///< m
  float health = 0.0F;
  LOCKSTEP_FIELDS(id, form, kind, class_, role, mode, position, y, heading, speed, length, width,
                  health)
};

/// A unit quaternion. With none, an entity faces +z and its top is toward +y.
struct ObservedRotation {
  float x = 0.0F;
  float y = 0.0F;
  float z = 0.0F;
  float w = 1.0F;
  LOCKSTEP_FIELDS(x, y, z, w)
};

/// A number of the game's own, such as an engine's revolutions. Unlike a counter it is no metric.
struct ObservedValue {
  Name name;
  double value = 0.0;
  LOCKSTEP_FIELDS(name, value)
};

/// What an entity shows besides its `ObservedEntity`: the rest of its pose, and further values.
struct ObservedDetails {
  EntityId id{};
  std::optional<ObservedRotation> rotation{};  ///< in full; `heading` stays that of the plan
  float height = 0.0F;                         ///< m, its size upward
  std::vector<ObservedValue> values{};
  /// Its record in the state, as in `units[id=hero]`, where that record's id is not this one.
  std::string record{};
  LOCKSTEP_FIELDS(id, rotation, height, values, record)
};

/// Something that happened during the last step.
struct Event {
  Name type;
  EntityId subject{};
  Name kind;  ///< the subject's, which may be gone by now
  EntityId other{};
  Vec2 position;
  float value = 0.0F;  ///< its meaning depends on the type
  Name detail;         ///< such as the reason for a refusal
  LOCKSTEP_FIELDS(type, subject, kind, other, position, value, detail)
};

/// The types of event that the harness understands. A game adds its own freely.
namespace event_type {
inline constexpr Name spawn = "spawn";
inline constexpr Name despawn = "despawn";
/// The subject was moved, not driven: the interval around it is no acceleration.
inline constexpr Name placed = "placed";
/// Once for each pair that comes to touch. `other` is none for scenery; `value` is the closing
/// speed.
inline constexpr Name collision = "collision";
/// The subject is now the entity that a scenario's rules mean by the name in `detail`.
inline constexpr Name named = "named";
inline constexpr Name stuck_removed = "stuck_removed";
inline constexpr Name red_run = "red_run";
inline constexpr Name junction_crossing = "junction_crossing";
}  // namespace event_type

LOCKSTEP_ENUM(Light, green, amber, red, flashing)

/// A number on the player's screen.
struct Counter {
  Name name;
  EntityId owner{};  ///< none when it counts for the whole game
  double value = 0.0;
  LOCKSTEP_FIELDS(name, owner, value)
};

struct Observation {
  std::vector<ObservedEntity> entities;  ///< by rising id
  std::vector<Light> lights;             ///< the scenery's lamps index this
  std::vector<Event> events;
  std::vector<Counter> counters;
  std::vector<ObservedDetails> details{};  ///< of any of the entities, by rising id
  LOCKSTEP_DETAIL_FIELDS(entities, lights, events, counters)

  /// Empties it and keeps its memory.
  void clear() {
    entities.clear();
    lights.clear();
    events.clear();
    counters.clear();
    details.clear();
  }
};

}  // namespace lockstep
