// A bot's choice of mode, and its firing.

#include "core/ai/bots/bot.h"

#include "core/ai/toolkit/combat/aiming.h"
#include "core/ai/toolkit/combat/contact.h"
#include "core/sim/combat/raycast.h"

namespace lockstep::bots {
namespace {

/// Returns the mode for dealing with its remembered target, or nothing for a coward at a safe
/// distance.
std::optional<BotMode> mode_against(const Bot& self, const BotContext& context) {
  const BotBrain& mind = self.mind;
  const float away = distance(context.here(), mind.target->place.at);
  if (context.now() < self.backs_off_until || is_scared(self, context)) {
    return BotMode::flee;
  }
  if (self.role == BotRole::coward) {
    const float wary = mind.mode.is(BotMode::flee) ? context.tuning.safe.value : 1.0F;
    return away < wary * context.profile.flee_distance ? std::optional(BotMode::flee)
                                                       : std::nullopt;
  }
  const auto& skirmish = context.tuning.skirmisher;
  const float ring = mind.mode.is(BotMode::strafe)
                         ? max(skirmish.strafe_until, skirmish.strafe_within)
                         : skirmish.strafe_within.value;
  if (self.role == BotRole::skirmisher && mind.sees_target() &&
      away < ring * context.profile.preferred_range) {
    return BotMode::strafe;
  }
  return mind.trail_ended ? BotMode::investigate : BotMode::chase;
}

BotMode next_mode(const Bot& self, const BotContext& context) {
  const BotBrain& mind = self.mind;
  if (mind.target && !(self.objective && self.rush)) {
    if (const std::optional<BotMode> mode = mode_against(self, context)) {
      return *mode;
    }
  }
  if (self.objective) {
    return BotMode::objective;
  }
  if (mind.interest && !is_scared(self, context)) {
    return BotMode::investigate;
  }
  return mind.mode.is(BotMode::idle) || mind.mode.is(BotMode::patrol) ? BotMode::patrol
                                                                      : BotMode::return_;
}

/// Returns the index of the nearest patrol point, where a bot rejoins its patrol.
std::uint32_t nearest_of(std::span<const Vec2> places, Vec2 here) {
  const auto nearest = std::ranges::min_element(
      places, {}, [&](Vec2 place) { return length_squared(place - here); });
  return static_cast<std::uint32_t>(nearest - places.begin());
}

/// Faces the target. A gunner also fires, unless a teammate is in the line.
void take_aim(Input& input, const Bot& self, const BotContext& context) {
  const Sim& sim = context.sim();
  const Character& body = context.body;
  const Point3 mark = centre_position(sim, *sim.character(self.mind.sees));
  const Item held = select_weapon(input, body, self.weapon);
  const float reach = sim.spec(held).reach;
  const bool is_ready =
      held != Item::fists && is_ready_to_fire(sim, body) && within(context.here(), mark.at, reach);
  const float error = from_degrees(context.profile.aim_error);
  aim_at(input, sim, body, mark, is_ready ? context.random.between(-error, error) : 0.0F);
  input.fire = is_ready && !is_friend_in_line(sim, body, input, reach, [&](EntityId id) {
                 return is_teammate(self, id, context);
               });
}

}  // namespace

Input think(Bot& self, const BotContext& context) {
  BotBrain& mind = self.mind;
  perceive(self, context);
  if (mind.mode.enter(next_mode(self, context), context.now())) {
    mind.leg.reset();
    mind.dead_ends = 0;
    mind.pause_ends.reset();
    mind.drift = context.body.foot->heading;
    if (mind.mode.is(BotMode::return_)) {
      mind.reached = nearest_of(self.patrol, context.here());
    }
  }
  if (!mind.mode.is(BotMode::investigate)) {
    mind.interest.reset();
  }
  Input input = without_shoving(act(self, context), context.sim(), context.body);
  if (mind.is_hunting() && mind.sees_target()) {
    take_aim(input, self, context);
  }
  return input;
}

}  // namespace lockstep::bots
