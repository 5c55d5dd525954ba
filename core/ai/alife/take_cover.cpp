// The way to a cover point, and the peek cycle there.

#include "core/ai/alife/arms.h"
#include "core/ai/alife/cover.h"
#include "core/ai/alife/moves.h"
#include "core/ai/alife/perception.h"
#include "core/ai/alife/states.h"
#include "core/ai/toolkit/combat/aiming.h"
#include "core/ai/toolkit/navigation/walker.h"
#include "core/sim/combat/raycast.h"

namespace lockstep::act {
namespace {

/// Of those with a clear line, the nearest to the threat; or the point itself.
Vec2 best_loophole(const Mind& mind, std::uint32_t point) {
  const CoverPoint& cover = mind.sim().world().level.cover[point];
  const float height = mind.sim().spec(mind.body.species).height;
  const Point3 mark = threat_of(mind).raised(0.5F * height);
  Vec2 best = cover.at;
  float least = float_max;
  for (const Vec2 place : loopholes_of(mind, point)) {
    if (distance(place, mark.at) < least &&
        mind.sim().world().walls.trace({place, cover.y + eye_height_ratio * height}, mark) >=
            1.0F) {
      least = distance(place, mark.at);
      best = place;
    }
  }
  return best;
}

PeekPhase next_peek_phase(const Mind& mind, const Shelter& shelter, Vec2 spot) {
  const CoverTuning& tuning = mind.tuning().cover;
  const auto after = [&](float seconds, PeekPhase next) {
    return shelter.phase.has_lasted(seconds, mind.now()) ? next : shelter.phase.current;
  };
  switch (shelter.phase.current) {
    case PeekPhase::approach:
      return has_reached(mind, spot) ? PeekPhase::return_ : PeekPhase::approach;
    case PeekPhase::wait: return after(shelter.wait, PeekPhase::peek);
    case PeekPhase::peek: return after(tuning.peek, PeekPhase::fire);
    case PeekPhase::fire: return after(tuning.fire, PeekPhase::return_);
    case PeekPhase::return_: break;
  }
  return after(tuning.return_, PeekPhase::wait);
}

/// Straight to a place, to be there when the phase ends.
Input step_to(const Mind& mind, Vec2 place, float seconds) {
  const Tick spent = mind.now() - mind.self.stint.shelter->phase.since;
  const float left = max(seconds - static_cast<float>(spent) * tick_seconds, 0.25F * seconds);
  return facing(mind, threat_of(mind).at,
                input_for_velocity(mind.sim(), mind.body, (place - mind.here()) * (1.0F / left)));
}

Input act_in_cover(const Mind& mind, const Shelter& shelter, const CoverPoint& point) {
  switch (shelter.phase.current) {
    case PeekPhase::approach: return attacking(mind, go_to(mind, {point.at, point.y}, 1.0F));
    case PeekPhase::wait: return facing(mind, threat_of(mind).at, {.action = Action::hide});
    case PeekPhase::peek: return step_to(mind, shelter.loophole, mind.tuning().cover.peek);
    case PeekPhase::fire: return attacking(mind);
    case PeekPhase::return_: break;
  }
  return step_to(mind, point.at, mind.tuning().cover.return_);
}

StateStep leave_cover(const Mind& mind) {
  mind.self.cover_after = mind.now() + to_ticks(mind.tuning().cover.retry);
  return {.next = mind.self.enemy ? "combat" : "idle"};
}

}  // namespace

/// It leaves when it is outflanked, when an attack is ordered, and when a peek shows no enemy.
StateStep take_cover(const Mind& mind) {
  const CoverTuning& tuning = mind.tuning().cover;
  std::optional<Shelter>& shelter = mind.self.stint.shelter;
  if (!shelter) {
    const std::optional<CoverChoice> choice = find_cover(mind);
    if (!choice) {
      return leave_cover(mind);
    }
    shelter = {choice->point, {PeekPhase::approach, mind.now()}};
    lock_cover(mind, choice->point);
    mind.report("cover", choice->evaluator, static_cast<float>(choice->point + 1));
  }
  const CoverPoint& point = mind.sim().world().level.cover[shelter->point];
  if (!holds_lock(mind) || !mind.self.enemy || !shelters_from(point, threat_of(mind).at) ||
      mind.is_ordered(SquadOrder::attack)) {
    return leave_cover(mind);
  }
  const bool fired = shelter->phase.is(PeekPhase::fire);
  if (shelter->phase.enter(next_peek_phase(mind, *shelter, point.at), mind.now())) {
    if (fired && !mind.is_engaged()) {
      return leave_cover(mind);
    }
    lock_cover(mind, shelter->point);
    mind.report("peek", label_of(shelter->phase.current));
    if (shelter->phase.is(PeekPhase::wait)) {
      shelter->wait = mind.field.state.random.between(tuning.least_wait, tuning.most_wait);
    } else if (shelter->phase.is(PeekPhase::peek)) {
      shelter->loophole = best_loophole(mind, shelter->point);
    }
  }
  return {act_in_cover(mind, *shelter, point)};
}

}  // namespace lockstep::act
