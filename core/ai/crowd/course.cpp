#include "core/ai/crowd/course.h"

#include "core/ai/toolkit/combat/aiming.h"
#include "core/ai/toolkit/navigation/walker.h"

namespace lockstep {
namespace {

constexpr float at_a_place = 0.25F;        // m
constexpr float kerb_margin = 0.5F;        // m
constexpr float at_a_node = 0.8F;          // m
constexpr float pavement_within = 150.0F;  // m
constexpr float traffic_within = 120.0F;   // m: nothing farther off is minded at a kerb

/// Whether every vehicle that is coming can stop in comfort, and none stands in the way.
bool has_gap(Point3 from, Point3 to, const Street& street) {
  const Sim& sim = street.sim();
  const Box zebra = box_along(from.at, to.at, 1.0F);
  bool clear = true;
  sim.vehicles_near(bounds_of(zebra).grown(traffic_within), [&](const Vehicle& car) {
    if (std::abs(car.y - from.y) >= sim.physics().height) {
      return;
    }
    const Box body = sim.box_of(car);
    const Vec2 nearest = closest_point(zebra, car.position);
    const float speed = length(car.velocity);
    const float needed =
        speed * (street.stroll.gap_time + speed / (2.0F * street.stroll.gap_brake));
    const bool coming = dot(car.velocity, nearest - car.position) > 0.0F &&
                        within(nearest, closest_point(body, nearest), needed);
    // A parked car is walked around; one with a driver may move off.
    clear = clear && !coming && !(car.driver != EntityId::none && overlap(body, zebra));
  });
  return clear;
}

}  // namespace

void take_link(Course& course, const PavementLink& link, Tick now, Tick pause) {
  course = {course.to, link.to, link.crossing, link.crossing ? std::optional(now) : std::nullopt,
            link.crossing ? now + pause : 0};
}

const PavementLink* any_link(const Course& course, const Street& street, bool shuns_crossings,
                             Random& random) {
  const auto& links = street.node(course.to).links;
  std::array<float, std::remove_cvref_t<decltype(links)>::max_size()> weights{};
  const auto pick = [&](const auto& allows) {
    for (std::size_t index = 0; index < links.size(); ++index) {
      weights[index] = allows(links[index]) ? 1.0F : 0.0F;
    }
    const std::size_t index = random.weighted(weights);
    return index < links.size() ? &links[index] : nullptr;
  };
  const PavementLink* link = pick([&](const PavementLink& each) {
    return each.to != course.from && !(shuns_crossings && each.crossing);
  });
  if (link == nullptr && shuns_crossings) {
    link = pick([](const PavementLink& each) { return !each.crossing; });
  }
  return link != nullptr ? link : pick([](const PavementLink& /*each*/) { return true; });
}

bool is_at_node(const Course& course, const Character& body, const Street& street) {
  const Vec2 end = street.node(course.to).place.at;
  const Vec2 way = end - street.node(course.from).place.at;
  const Vec2 here = body.foot->position;
  // Abreast of it will do where somebody stands on it.
  return within(here, end, at_a_node) ||
         (within(here, end, 2.5F * at_a_node) && dot(way, here - end) >= 0.0F);
}

Input follow_course(Course& course, WalkState& walk, const Character& body, float pace,
                    const Street& street, EntityId ignored) {
  const Point3 from = street.node(course.from).place;
  const Point3 to = street.node(course.to).place;
  const Vec2 way = normalized(to.at - from.at);
  if (course.at_kerb && street.now() >= course.not_before && has_gap(from, to, street)) {
    course.at_kerb.reset();
  }
  if (course.at_kerb || pace == 0.0F) {
    return stand_toward(way);
  }
  // It steers at a point a little ahead on its own line, which brings it back after a detour.
  const float length = distance(from.at, to.at);
  const float along = min(dot(body.foot->position - from.at, way) + 2.0F, length);
  const Vec2 mark = from.at + way * max(along, 0.0F) + right_of(way) * street.stroll.keep_right;
  const Vec2 onward = normalized(mark - body.foot->position);
  const Input input = walk_along(walk, body, onward,
                                 style_for_speed(street.sim(), body, pace, ignored), street.nav);
  // Rather than dodge into the road, it keeps to its line and lets bodies make room.
  const Point3 dodged_to{body.foot->position + normalized(stick_of(input)) * kerb_margin,
                         body.foot->y};
  if (!course.crossing && street.pavements.carriageways.cover(dodged_to, kerb_margin)) {
    return input_for_velocity(street.sim(), body, onward * pace);
  }
  return input;
}

std::optional<Input> step_to(WalkState& walk, const Character& body, Vec2 place, float pace,
                             const Street& street) {
  const Vec2 to_go = place - body.foot->position;
  if (within(to_go, {}, at_a_place)) {
    return std::nullopt;
  }
  // The last steps are blind: the place is by a wall or by others, which the rays would shun.
  const float blind = street.nav.tuning.walk.ray_length + street.sim().disc_of(body).radius;
  if (within(to_go, {}, blind)) {
    return input_for_velocity(street.sim(), body,
                              normalized(to_go) * min(pace, street.sim().spec(body.species).walk));
  }
  return walk_along(walk, body, normalized(to_go), style_for_speed(street.sim(), body, pace),
                    street.nav);
}

std::optional<Input> regain_pavement(std::optional<Course>& course, WalkState& walk,
                                     const Character& body, float pace, const Street& street) {
  if (!course) {
    const std::optional<std::uint32_t> node =
        street.pavements.nearest_node(body.foot->feet(), pavement_within);
    if (!node) {
      return std::nullopt;
    }
    course = {*node, *node};
  }
  if (is_at_node(*course, body, street)) {
    return std::nullopt;
  }
  return walk_to(walk, body, street.node(course->to).place,
                 style_for_speed(street.sim(), body, pace), street.nav);
}

}  // namespace lockstep
