// The `take_cover` state: moving to a cover point, and the peek cycle there.

#include "core/ai/alife/brain/cover.h"
#include "core/ai/alife/brain/movement.h"
#include "core/ai/alife/brain/perception.h"
#include "core/ai/alife/brain/weapons.h"
#include "core/ai/alife/states/states.h"
#include "core/ai/toolkit/combat/aiming.h"
#include "core/ai/toolkit/navigation/walker.h"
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

Input act_in_cover(const FighterContext& context, const CoverUse& shelter,
                   const CoverPoint& point) {
  switch (shelter.phase.current) {
    case PeekPhase::approach:
      return attack_input(context, go_to(context, {point.at, point.y}, 1.0F));
    case PeekPhase::wait: return facing(context, threat_of(context).at, {.action = Action::hide});
    case PeekPhase::peek: return step_to(context, shelter.loophole, context.tuning().cover.peek);
    case PeekPhase::fire: return attack_input(context);
    case PeekPhase::return_: break;
  }
  return step_to(context, point.at, context.tuning().cover.return_);
}

StateStep leave_cover(const FighterContext& context) {
  context.self.cover_after = context.now() + to_ticks(context.tuning().cover.retry);
  return {.next = context.self.enemy ? "combat" : "idle"};
}

}  // namespace

/// The soldier leaves cover when it is outflanked, when an attack is ordered, and when a peek shows
/// no enemy.
StateStep take_cover(const FighterContext& context) {
  const CoverTuning& tuning = context.tuning().cover;
  std::optional<CoverUse>& shelter = context.self.stint.shelter;
  if (!shelter) {
    const std::optional<CoverChoice> choice = find_cover(context);
    if (!choice) {
      return leave_cover(context);
    }
    shelter = {choice->point, {PeekPhase::approach, context.now()}};
    lock_cover(context, choice->point);
    context.report("cover", choice->evaluator, static_cast<float>(choice->point + 1));
  }
  const CoverPoint& point = context.sim().world().level.cover[shelter->point];
  if (!holds_lock(context) || !context.self.enemy || !protects_from(point, threat_of(context).at) ||
      context.is_ordered(SquadOrder::attack)) {
    return leave_cover(context);
  }
  const bool fired = shelter->phase.is(PeekPhase::fire);
  if (shelter->phase.enter(next_peek_phase(context, *shelter, point.at), context.now())) {
    if (fired && !context.is_engaged()) {
      return leave_cover(context);
    }
    lock_cover(context, shelter->point);
    context.report("peek", label_of(shelter->phase.current));
    if (shelter->phase.is(PeekPhase::wait)) {
      shelter->wait = context.shared.state.random.between(tuning.least_wait, tuning.most_wait);
    } else if (shelter->phase.is(PeekPhase::peek)) {
      shelter->loophole = best_firing_position(context, shelter->point);
    }
  }
  return {act_in_cover(context, *shelter, point)};
}

}  // namespace lockstep::alife::states
