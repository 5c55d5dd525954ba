#include "core/ai/alife/moves.h"

#include "core/ai/toolkit/combat/aiming.h"
#include "core/ai/toolkit/navigation/avoidance.h"

namespace lockstep {
namespace {

constexpr float least_push = 0.1F;  // of a stick; under it, a squad comes to rest

WalkStyle style_of(const Mind& mind, float pace, EntityId ignored) {
  WalkStyle style =
      style_for_speed(mind.sim(), mind.body, pace * mind.tuning().pace.speed, ignored);
  style.shunned = mind.zones();
  style.smooth = true;
  style.jumps = mind.self.is.breed.has_value();
  return style;
}

const NoGoZone* first_zone(const Level& level, Vec2 place, float margin, bool hazards_only) {
  const auto found = std::ranges::find_if(level.no_go, [&](const NoGoZone& zone) {
    return (zone.hazard || !hazards_only) && within(place, zone.at, zone.radius + margin);
  });
  return found != level.no_go.end() ? &*found : nullptr;
}

}  // namespace

bool has_reached(const Mind& mind, Vec2 place) {
  return within(mind.here(), place, mind.tuning().pace.arrived);
}

Input go_to(const Mind& mind, Point3 goal, float pace, EntityId ignored) {
  const float cell = mind.sim().world().level.nav_cell;
  for (const Disc& zone : mind.zones()) {
    if (within(goal.at, zone.centre, zone.radius)) {
      goal.at = zone.centre + flee(goal.at, zone.centre) * (zone.radius + 0.5F * cell);
    }
  }
  return walk_to(mind.self.stint.walk, mind.body, goal, style_of(mind, pace, ignored),
                 mind.field.nav);
}

Input go_along(const Mind& mind, Vec2 stick, float pace) {
  if (stick == Vec2{}) {
    return {};
  }
  Vec2 direction = normalized(stick);
  for (const Disc& zone : mind.zones()) {
    const Vec2 outward = flee(mind.here(), zone.centre);
    if (within(mind.here(), zone.centre, zone.radius) && dot(direction, outward) < 0.0F) {
      direction = right_of(outward) * sign(cross(outward, direction));
    }
  }
  return walk_along(mind.self.stint.walk, mind.body, direction,
                    style_of(mind, pace * min(length(stick), 1.0F), {}), mind.field.nav);
}

Input run_from(const Mind& mind, Vec2 threat, float pace) {
  return go_along(mind, normalized(mind.here() - threat), pace);
}

Input facing(const Mind& mind, Vec2 place, Input input) {
  if (place != mind.here()) {
    face(input, place - mind.here());
  }
  return input;
}

Vec2 room_in_squad(const Mind& mind, float radius) {
  Neighbours fellows;
  mind.sim().on_foot_near(bounds_around(mind.here(), radius), [&](const Character& other) {
    const Fighter* fellow = find_by_id(mind.field.state.fighters, other.id);
    if (fellow != nullptr && fellow != &mind.self && other.is_up() && fellow->is.squad &&
        fellow->is.squad == mind.self.is.squad && fellows.size() < Neighbours::max_size()) {
      fellows.push_back({other.foot->position});
    }
  });
  const Vec2 push = separation(mind.here(), fellows, radius);
  return length(push) > least_push ? push : Vec2{};
}

bool is_shunned(const Mind& mind, Vec2 place) {
  return std::ranges::any_of(
      mind.zones(), [&](const Disc& zone) { return within(place, zone.centre, zone.radius); });
}

const NoGoZone* zone_at(const Level& level, Vec2 place) {
  return first_zone(level, place, 0.0F, false);
}

const NoGoZone* hazard_at(const Level& level, Vec2 place, float margin) {
  return first_zone(level, place, margin, true);
}

}  // namespace lockstep
