// Where a bot wanders or flees to. The walker's own plan tells whether a place can be reached, so
// choosing one costs no further search.

#include "core/ai/bots/bot.h"
#include "core/ai/toolkit/navigation/whiskers.h"

namespace lockstep::bots {
namespace {

/// Returns the floor at a place, if the bot has room to stand there.
std::optional<Point3> standing_place(Vec2 at, const BotContext& context) {
  const Sim& sim = context.sim();
  const Point3 feet{at, sim.world().surface_at(at, context.body.foot->y, sim.tuning().foot.step)};
  return sim.check(context.body.species, feet) == Refusal::none ? std::optional(feet)
                                                                : std::nullopt;
}

void set_leg(BotBrain& mind, Point3 leg, bool is_detour) {
  if (is_detour) {
    mind.walk = {.headway = mind.walk.headway};  // so that it plans for this very place
  }
  mind.leg = leg;
  mind.is_detour = is_detour;
}

/// Drops a leg to which the walker has found no path.
void drop_dead_end(BotBrain& mind) {
  if (mind.leg && mind.is_detour && mind.walk.ends_short && mind.walk.aimed == mind.leg) {
    mind.leg.reset();
    ++mind.dead_ends;
  }
}

/// Calls `visit(direction)` for evenly spread directions, starting straight away from the threat.
template <class Visit>
void for_each_way_out(Vec2 threat, const BotContext& context, Visit&& visit) {
  const float away = heading_of(flee(context.here(), threat));
  const float step = 2.0F * pi / static_cast<float>(context.tuning.samples);
  for (std::int32_t tried = 0; tried < context.tuning.samples; ++tried) {
    visit(direction_of(away + step * static_cast<float>(tried)));
  }
}

/// Returns the place farthest from the threat among those that it can run straight to.
Vec2 straight_escape(Vec2 threat, const BotContext& context) {
  Vec2 best = context.here();
  for_each_way_out(threat, context, [&](Vec2 way) {
    const Vec2 place = context.here() + way * clearance_toward(way, context.tuning.leg, context);
    best = distance(place, threat) > distance(best, threat) ? place : best;
  });
  return best;
}

/// Returns the places one or two legs away that are `least` from the threat or more: first those of
/// one leg, and the farthest from the threat first.
std::vector<Point3> escapes_beyond(Vec2 threat, float least, const BotContext& context) {
  std::vector<Point3> places;
  for (const float legs : {1.0F, 2.0F}) {
    const auto first = std::ssize(places);
    for_each_way_out(threat, context, [&](Vec2 way) {
      const Vec2 at = context.here() + way * (legs * context.tuning.leg);
      if (const auto place =
              within(at, threat, least) ? std::nullopt : standing_place(at, context)) {
        places.push_back(*place);
      }
    });
    std::stable_sort(places.begin() + first, places.end(), [&](Point3 a, Point3 b) {
      return distance(a.at, threat) > distance(b.at, threat);
    });
  }
  return places;
}

}  // namespace

float clearance_toward(Vec2 direction, float reach, const BotContext& context) {
  const float margin = context.tuning.wall_room;
  return max(distance_to_wall(context.body, direction, reach + margin, context.sim()) - margin,
             0.0F);
}

/// After a place with no path, or without room at any that it tries, it takes the longest straight
/// leg instead.
void choose_wander_leg(BotBrain& mind, const BotContext& context) {
  drop_dead_end(mind);
  if (mind.leg) {
    return;
  }
  const bool may_detour = std::exchange(mind.dead_ends, 0) == 0;
  Vec2 longest;
  for (std::int32_t tried = 0;
       tried < context.tuning.samples && length(longest) < context.tuning.least_leg; ++tried) {
    const Vec2 way = direction_of(context.random.between(-pi, pi));
    const float wish = context.random.between(context.tuning.least_leg, context.tuning.leg);
    const float room = clearance_toward(way, wish, context);
    if (const auto place =
            may_detour ? standing_place(context.here() + way * wish, context) : std::nullopt) {
      set_leg(mind, *place, true);
      return;
    }
    longest = room > length(longest) ? way * room : longest;
  }
  set_leg(mind, {context.here() + longest, context.body.foot->y}, false);
}

/// It runs straight while that gains ground. Cornered, it commits to a path out, even past the
/// threat.
void choose_flee_leg(BotBrain& mind, Vec2 threat, const BotContext& context) {
  drop_dead_end(mind);
  const bool is_due = (context.now() - mind.mode.since) % to_ticks(context.profile.repath) == 0;
  if (mind.leg && (mind.is_detour ? !within(context.here(), mind.leg->at, context.tuning.least_leg)
                                  : !is_due)) {
    return;
  }
  const Vec2 straight = straight_escape(threat, context);
  const float worth = distance(context.here(), threat) + context.tuning.least_leg;
  const bool is_cornered = within(straight, threat, worth);
  mind.dead_ends = is_cornered ? mind.dead_ends : 0;
  const std::vector<Point3> places =
      is_cornered ? escapes_beyond(threat, worth, context) : std::vector<Point3>{};
  const bool has_a_way_out = mind.dead_ends < places.size();
  set_leg(mind, has_a_way_out ? places[mind.dead_ends] : Point3{straight, context.body.foot->y},
          has_a_way_out);
}

}  // namespace lockstep::bots
