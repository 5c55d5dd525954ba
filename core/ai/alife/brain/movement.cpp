#include "core/ai/alife/brain/movement.h"

#include "core/ai/toolkit/combat/aiming.h"
#include "core/ai/toolkit/navigation/avoidance.h"

namespace lockstep::alife {
namespace {

constexpr float min_separation_push = 0.1F;  // of a full stick; under it, a squad comes to rest

WalkStyle style_of(const FighterContext& context, float pace, EntityId ignored) {
  WalkStyle style =
      style_for_speed(context.sim(), context.body, pace * context.tuning().pace.speed, ignored);
  style.shunned = context.zones();
  style.smooth = true;
  style.jumps = context.self.is.breed.has_value();
  return style;
}

const NoGoZone* first_zone(const Level& level, Vec2 place, float margin, bool hazards_only) {
  const auto found = std::ranges::find_if(level.no_go, [&](const NoGoZone& zone) {
    return (zone.hazard || !hazards_only) && within(place, zone.at, zone.radius + margin);
  });
  return found != level.no_go.end() ? &*found : nullptr;
}

}  // namespace

bool has_reached(const FighterContext& context, Vec2 place) {
  return within(context.here(), place, context.tuning().pace.arrived);
}

Input go_to(const FighterContext& context, Point3 goal, float pace, EntityId ignored) {
  const float cell = context.sim().world().level.nav_cell;
  for (const Disc& zone : context.zones()) {
    if (within(goal.at, zone.centre, zone.radius)) {
      goal.at = zone.centre + flee(goal.at, zone.centre) * (zone.radius + 0.5F * cell);
    }
  }
  return walk_to(context.self.stint.walk, context.body, goal, style_of(context, pace, ignored),
                 context.shared.nav);
}

Input go_along(const FighterContext& context, Vec2 stick, float pace) {
  if (stick == Vec2{}) {
    return {};
  }
  Vec2 direction = normalized(stick);
  for (const Disc& zone : context.zones()) {
    const Vec2 outward = flee(context.here(), zone.centre);
    if (within(context.here(), zone.centre, zone.radius) && dot(direction, outward) < 0.0F) {
      direction = right_of(outward) * sign(cross(outward, direction));
    }
  }
  return walk_along(context.self.stint.walk, context.body, direction,
                    style_of(context, pace * min(length(stick), 1.0F), {}), context.shared.nav);
}

Input run_from(const FighterContext& context, Vec2 threat, float pace) {
  return go_along(context, normalized(context.here() - threat), pace);
}

Input facing(const FighterContext& context, Vec2 place, Input input) {
  if (place != context.here()) {
    face(input, place - context.here());
  }
  return input;
}

Vec2 squad_separation(const FighterContext& context, float radius) {
  Neighbours neighbours;
  context.sim().on_foot_near(bounds_around(context.here(), radius), [&](const Character& other) {
    const Fighter* member = find_by_id(context.shared.state.fighters, other.id);
    if (member != nullptr && member != &context.self && other.is_up() && member->is.squad &&
        member->is.squad == context.self.is.squad && neighbours.size() < Neighbours::max_size()) {
      neighbours.push_back({other.foot->position});
    }
  });
  const Vec2 push = separation(context.here(), neighbours, radius);
  return length(push) > min_separation_push ? push : Vec2{};
}

bool is_in_avoided_zone(const FighterContext& context, Vec2 place) {
  return std::ranges::any_of(
      context.zones(), [&](const Disc& zone) { return within(place, zone.centre, zone.radius); });
}

const NoGoZone* zone_at(const Level& level, Vec2 place) {
  return first_zone(level, place, 0.0F, false);
}

const NoGoZone* hazard_at(const Level& level, Vec2 place, float margin) {
  return first_zone(level, place, margin, true);
}

}  // namespace lockstep::alife
