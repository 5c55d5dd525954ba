// The `take_cover` state: moving to a cover point, and the peek cycle there.

#include "core/ai/alife/brain/cover.h"
#include "core/ai/alife/brain/movement.h"
#include "core/ai/alife/brain/perception.h"
#include "core/ai/alife/brain/weapons.h"
#include "core/ai/alife/states/states.h"
#include "core/ai/toolkit/combat/aiming.h"
#include "core/ai/toolkit/navigation/walker.h"
#include "core/ai/toolkit/navigation/whiskers.h"
#include "core/sim/combat/raycast.h"

namespace lockstep::alife::states {
namespace {

/// Returns the firing position with a clear line that is nearest the threat, or else the point
/// itself.
Vec2 best_firing_position(const FighterContext& context, std::uint32_t point) {
  const CoverPoint& cover = context.sim().world().level.cover[point];
  const float height = context.sim().spec(context.body.species).height;
  const Point3 mark = threat_of(context).raised(0.5F * height);
  Vec2 best = cover.at;
  float best_so_far = float_max;
  for (const Vec2 place : firing_positions(context, point)) {
    if (distance(place, mark.at) < best_so_far &&
        context.sim().world().walls.trace({place, cover.y + eye_height_ratio * height}, mark) >=
            1.0F) {
      best_so_far = distance(place, mark.at);
      best = place;
    }
  }
  return best;
}

PeekPhase next_peek_phase(const FighterContext& context, const CoverUse& shelter, Vec2 spot) {
  const CoverTuning& tuning = context.tuning().cover;
  const auto after = [&](float seconds, PeekPhase next) {
    return shelter.phase.has_lasted(seconds, context.now()) ? next : shelter.phase.current;
  };
  switch (shelter.phase.current) {
    case PeekPhase::approach:
      return has_reached(context, spot) ? PeekPhase::return_ : PeekPhase::approach;
    case PeekPhase::wait: return after(shelter.wait, PeekPhase::peek);
    case PeekPhase::peek: return after(tuning.peek, PeekPhase::fire);
    case PeekPhase::fire: return after(tuning.fire, PeekPhase::return_);
    case PeekPhase::return_: break;
  }
  return after(tuning.return_, PeekPhase::wait);
}

/// Steps straight to a place, timed to arrive as the phase ends.
Input step_to(const FighterContext& context, Vec2 place, float seconds) {
  const Tick spent = context.now() - context.self.stint.shelter->phase.since;
  const float left = max(seconds - static_cast<float>(spent) * tick_seconds, 0.25F * seconds);
  return facing(
      context, threat_of(context).at,
      input_for_velocity(context.sim(), context.body, (place - context.here()) * (1.0F / left)));
}

/// Derived cover was chosen for its straight way in, which may lead past its firing position. The
/// nav grid is too coarse for that.
Input run_to_cover(const FighterContext& context, const CoverUse& shelter) {
  if (shelter.point) {
    return go_to(context, {shelter.place.at, shelter.place.y}, 1.0F);
  }
  const bool is_open = cover_finder(context).is_walkable(context.here(), shelter.place.at);
  const Vec2 way = (is_open ? shelter.place.at : shelter.loophole) - context.here();
  const Vec2 direction = steer_by_whiskers(context.self.stint.walk.headway.side, context.body,
                                           {normalized(way), length(way)}, context.shared.nav);
  const float stopping = std::sqrt(context.sim().tuning().foot.accel * length(way));
  return input_for_velocity(context.sim(), context.body,
                            direction * min(context.tuning().pace.speed, stopping));
}

Input act_in_cover(const FighterContext& context, const CoverUse& shelter) {
  switch (shelter.phase.current) {
    case PeekPhase::approach: return attack_input(context, run_to_cover(context, shelter));
    case PeekPhase::wait: return facing(context, threat_of(context).at, {.action = Action::hide});
    case PeekPhase::peek: return step_to(context, shelter.loophole, context.tuning().cover.peek);
    case PeekPhase::fire: return attack_input(context);
    case PeekPhase::return_: break;
  }
  return step_to(context, shelter.place.at, context.tuning().cover.return_);
}

StateStep leave_cover(const FighterContext& context) {
  context.self.cover_after = context.now() + to_ticks(context.tuning().cover.retry);
  return {.next = context.self.enemy ? "combat" : "idle"};
}

}  // namespace

/// The soldier leaves cover when it is outflanked, when an attack is ordered (see
/// `CoverUse::is_going_to_ground`), and when a peek shows
/// no enemy.
StateStep take_cover(const FighterContext& context) {
  const CoverTuning& tuning = context.tuning().cover;
  std::optional<CoverUse>& shelter = context.self.stint.shelter;
  if (shelter && !shelter->point && !is_protected(context, *shelter)) {
    unlock_cover(context);
    shelter.reset();  // derived cover suits one position of the enemy; the next may be a step away
  }
  if (!shelter) {
    const std::optional<CoverChoice> choice = find_cover(context);
    if (!choice) {
      return leave_cover(context);
    }
    shelter = choice->use;
    lock_cover(context, *shelter);
    context.report("cover", choice->evaluator, cover_number(shelter->point));
  }
  if (!holds_lock(context) || !context.self.enemy || !is_protected(context, *shelter) ||
      (context.is_ordered(SquadOrder::attack) && !shelter->is_going_to_ground())) {
    return leave_cover(context);
  }
  const bool fired = shelter->phase.is(PeekPhase::fire);
  if (shelter->phase.enter(next_peek_phase(context, *shelter, shelter->place.at), context.now())) {
    if (fired && !context.is_engaged()) {
      return leave_cover(context);
    }
    lock_cover(context, *shelter);
    context.report("peek", label_of(shelter->phase.current));
    if (shelter->phase.is(PeekPhase::wait)) {
      shelter->wait = context.shared.state.random.between(tuning.least_wait, tuning.most_wait);
    } else if (shelter->phase.is(PeekPhase::peek)) {
      shelter->loophole =
          shelter->point
              ? best_firing_position(context, *shelter->point)
              : cover_finder(context).firing_position(shelter->place).value_or(shelter->loophole);
    }
  }
  return {act_in_cover(context, *shelter)};
}

}  // namespace lockstep::alife::states
