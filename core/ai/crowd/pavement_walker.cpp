#include "core/ai/crowd/pavement_walker.h"

#include "core/ai/crowd/kerb.h"
#include "core/ai/toolkit/combat/aiming.h"
#include "core/ai/toolkit/navigation/walker.h"

namespace lockstep::crowd {
namespace {

constexpr float place_tolerance = 0.25F;          // m
constexpr float kerb_margin = 0.5F;               // m
constexpr float drop_height = 0.6F;               // m
constexpr float straight_on = 0.9999F;            // cosine: the rounding of a stick
constexpr float node_tolerance = 0.8F;            // m
constexpr float pavement_search_radius = 150.0F;  // m

/// Returns whether a vehicle drives by within a step or two.
bool is_being_passed(const Character& body, const Sim& sim) {
  constexpr float beside = 2.5F;   // m
  constexpr float rolling = 0.5F;  // m/s
  const Point3 feet = body.foot->feet();
  bool found = false;
  sim.vehicles_near(bounds_around(feet.at, beside), [&](const Vehicle& car) {
    found = found || (!within(car.velocity, {}, rolling) &&
                      std::abs(car.y - feet.y) < sim.physics().height &&
                      within(closest_point(sim.box_of(car), feet.at), feet.at, beside));
  });
  return found;
}

}  // namespace

void take_link(LinkProgress& course, const PavementLink& link, Tick now, Tick pause) {
  course = {course.to, link.to, link.crossing, link.crossing ? std::optional(now) : std::nullopt,
            link.crossing ? now + pause : 0};
}

const PavementLink* random_link(const LinkProgress& course, const CrowdContext& context,
                                bool avoids_crossings, Random& random) {
  const auto& links = context.node(course.to).links;
  std::array<float, std::remove_cvref_t<decltype(links)>::max_size()> weights{};
  const auto pick = [&](const auto& allows) {
    for (std::size_t index = 0; index < links.size(); ++index) {
      weights[index] = allows(links[index]) ? 1.0F : 0.0F;
    }
    const std::size_t index = random.weighted(weights);
    return index < links.size() ? &links[index] : nullptr;
  };
  const PavementLink* link = pick([&](const PavementLink& each) {
    return each.to != course.from && !(avoids_crossings && each.crossing);
  });
  if (link == nullptr && avoids_crossings) {
    link = pick([](const PavementLink& each) { return !each.crossing; });
  }
  return link != nullptr ? link : pick([](const PavementLink& /*each*/) { return true; });
}

bool is_at_node(const LinkProgress& course, const Character& body, const CrowdContext& context) {
  const Vec2 end = context.node(course.to).place.at;
  const Vec2 way = end - context.node(course.from).place.at;
  const Vec2 here = body.foot->position;
  // Drawing level with the node is enough, in case somebody stands on it.
  return within(here, end, node_tolerance) ||
         (within(here, end, 2.5F * node_tolerance) && dot(way, here - end) >= 0.0F);
}

bool is_a_drop(Point3 place, const CrowdContext& context) {
  return context.sim().world().surface_at(place.at, place.y, drop_height) < place.y - drop_height;
}

Input follow_link(LinkProgress& course, WalkState& walk, const Character& body, float pace,
                  const CrowdContext& context, EntityId ignored) {
  const Point3 from = context.node(course.from).place;
  const Point3 to = context.node(course.to).place;
  const Vec2 way = normalized(to.at - from.at);
  if (course.at_kerb && context.now() >= course.not_before &&
      may_step_off(course, context.pace_for(body, pace), context)) {
    course.at_kerb.reset();
  }
  if (course.at_kerb || pace == 0.0F) {
    return stand_toward(way);
  }
  if (course.crossing && is_caught_by_the_light(course, context)) {
    pace = max(pace, context.pedestrians.brisk);
  }
  // It steers at a point a little ahead on its own line, which brings it back after a detour.
  const float length = distance(from.at, to.at);
  const float along = min(dot(body.foot->position - from.at, way) + 2.0F, length);
  const Vec2 mark =
      from.at + way * max(along, 0.0F) + right_of(way) * context.pedestrians.keep_right;
  const Vec2 onward = normalized(mark - body.foot->position);
  const Input input = walk_along(
      walk, body, onward,
      style_for_speed(context.sim(), body, context.pace_for(body, pace), ignored), context.nav);
  const Vec2 taken = normalized(stick_of(input));
  const Point3 dodged_to{body.foot->position + taken * kerb_margin, body.foot->y};
  // Going round a vehicle that drives over the crossing would take it along the road.
  const float off_line = std::abs(cross(way, dodged_to.at - from.at));
  if (course.crossing &&
      off_line > max(context.crossing_width, std::abs(cross(way, body.foot->position - from.at))) &&
      is_being_passed(body, context.sim())) {
    return stand_toward(way);
  }
  // Instead of dodging into the road or off a bridge, it keeps to its line and lets the bodies push
  // apart.
  const bool dodges = dot(taken, onward) < straight_on || input.handbrake;
  if (dodges &&
      ((!course.crossing && context.pavements.carriageways.cover(dodged_to, kerb_margin)) ||
       is_a_drop(dodged_to, context))) {
    return input_for_velocity(context.sim(), body, onward * pace);
  }
  return input;
}

std::optional<Input> step_to(WalkState& walk, const Character& body, Vec2 place, float pace,
                             const CrowdContext& context) {
  const Vec2 to_go = place - body.foot->position;
  if (within(to_go, {}, place_tolerance)) {
    return std::nullopt;
  }
  // The last steps ignore obstacles: the place is by a wall or other people, which the whiskers
  // would avoid.
  const float blind = context.nav.tuning.walk.ray_length + context.sim().disc_of(body).radius;
  if (within(to_go, {}, blind)) {
    return input_for_velocity(context.sim(), body,
                              normalized(to_go) * min(pace, context.sim().spec(body.species).walk));
  }
  return walk_along(walk, body, normalized(to_go),
                    style_for_speed(context.sim(), body, context.pace_for(body, pace)),
                    context.nav);
}

std::optional<Input> return_to_pavement(std::optional<LinkProgress>& course, WalkState& walk,
                                        const Character& body, float pace,
                                        const CrowdContext& context) {
  if (!course) {
    const std::optional<std::uint32_t> node =
        context.pavements.nearest_node(body.foot->feet(), pavement_search_radius);
    if (!node) {
      return std::nullopt;
    }
    course = {*node, *node};
  }
  if (is_at_node(*course, body, context)) {
    return std::nullopt;
  }
  return walk_to(walk, body, context.node(course->to).place,
                 style_for_speed(context.sim(), body, context.pace_for(body, pace)), context.nav);
}

}  // namespace lockstep::crowd
