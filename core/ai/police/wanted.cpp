#include "core/ai/police/wanted.h"

#include "core/ai/police/drone.h"
#include "core/ai/toolkit/spawn_places.h"

namespace lockstep::police {
namespace {

void change_stars(Suspect& suspect, std::uint8_t stars, const PoliceContext& context) {
  if (std::exchange(suspect.stars, stars) != stars) {
    context.tick.ai_events.push_back({"stars", suspect.id, {}, static_cast<float>(stars)});
  }
}

void restart_timers(Suspect& suspect, const PoliceContext& context) {
  suspect.fix = sighting_of(context.sim(), suspect.id);
  suspect.quiet_since = context.now();
  suspect.losing_since = context.now();
}

void arrest(Suspect& suspect, EntityId officer, Name how, const PoliceContext& context) {
  const WantedTuning& tuning = context.tuning.wanted;
  const TickContext& tick = context.tick;
  suspect.fine =
      tuning.fine + tuning.fine_a_star * suspect.stars + tuning.fine_a_point * suspect.heat;
  ++suspect.arrests;
  tick.ai_events.push_back({"arrest", suspect.id, officer, static_cast<float>(suspect.fine), how});
  set_stars(suspect, 0, context);
  if (const auto place = free_spawn_point(context.sim(), SpawnRole::player, suspect.fix.place.at)) {
    tick.commands.push(Place{suspect.id, *place});
  }
  tick.commands.push(SetHealth{suspect.id});
}

/// Ends the pursuit if the last step brought an arrest or an unseen respray. Returns whether it
/// did.
bool resolve_arrest_or_respray(Suspect& suspect, const PoliceContext& context) {
  const Tick lately = to_ticks(context.tuning.wanted.respray_unseen);
  for (const SimEvent& event : context.sim().state().events) {
    const bool felled =
        event.type == SimEventType::knocked_down || event.type == SimEventType::death;
    if (felled && suspect.stars > 0 && event.subject == suspect.id &&
        context.is_officer(event.other)) {
      arrest(suspect, event.other, label_of(event.cause), context);
      return true;
    }
    if (event.type == SimEventType::respray && event.other == suspect.id &&
        (!suspect.seen_at || context.now() - *suspect.seen_at > lately)) {
      set_stars(suspect, 0, context);
      return true;
    }
  }
  return false;
}

/// Returns whether an officer had the player in sight a tick ago. Like any chaser it then sees all
/// round, even while driving past.
bool is_tracking(const Officer& officer, EntityId player, Tick now) {
  const std::optional<Sighting>& last = officer.mind.last_seen;
  return last && last->who == player && last->when + 1 >= now;
}

/// Returns whether a player is still at its last known position, in the open, and an officer is on
/// the way there. Standing still is no way to lose the police.
bool waits_to_be_found(const Suspect& suspect, const PoliceContext& context) {
  const Character& body = *context.sim().character(suspect.id);
  const auto is_on_the_way = [&](const Officer& each) {
    return each.mind.assigned == suspect.id && each.duty == Duty::none &&
           each.mind.mode.is(chasers::ChaserMode::search) && !each.mind.looking_since;
  };
  return within(context.sim().pose_of(suspect.id)->position, suspect.fix.place.at,
                context.tuning.wanted.arrest_within) &&
         !(body.foot && body.foot->hidden) && !context.is_safe(suspect) &&
         std::ranges::any_of(context.state.officers, is_on_the_way);
}

void decay_heat(Suspect& suspect, const PoliceContext& context) {
  const WantedTuning& tuning = context.tuning.wanted;
  const Tick quiet = context.now() - suspect.quiet_since;
  const Tick after = to_ticks(tuning.cools_after);
  if (quiet > after && (quiet - after) % to_ticks(tuning.cools_every) == 0 &&
      suspect.heat > tuning.heat_floor(suspect.stars)) {
    --suspect.heat;
  }
  if (suspect.stars == 0) {
    return;
  }
  const float overtime = waits_to_be_found(suspect, context) ? tuning.overtime.value : 0.0F;
  if (context.now() - suspect.losing_since >=
      to_ticks(tuning.star(suspect.stars).lose + overtime)) {
    change_stars(suspect, suspect.stars - 1, context);
    suspect.heat = tuning.heat_floor(suspect.stars);
    suspect.losing_since = context.now();
  }
}

}  // namespace

void add_heat(Suspect& suspect, Crime crime, const PoliceContext& context) {
  const WantedTuning& tuning = context.tuning.wanted;
  const std::int32_t points = SpecTable<Crime, Tunable<std::int32_t>>(tuning.heat)[crime];
  context.tick.ai_events.push_back(
      {"crime", suspect.id, {}, static_cast<float>(points), label_of(crime)});
  const bool is_raised = context.max_stars > usual_stars;
  suspect.heat = std::min(suspect.heat + points,
                          (is_raised ? tuning.most_heat_raised : tuning.most_heat).value);
  std::uint8_t stars = suspect.stars;
  while (stars < context.max_stars && suspect.heat >= tuning.star(stars + 1).heat) {
    ++stars;
  }
  change_stars(suspect, stars, context);
  restart_timers(suspect, context);
}

void set_stars(Suspect& suspect, std::uint8_t stars, const PoliceContext& context) {
  change_stars(suspect, stars, context);
  suspect.heat = context.tuning.wanted.heat_floor(stars);
  suspect.stood = 0;
  suspect.sat = 0;
  restart_timers(suspect, context);
}

const Character* officer_who_sees(const Character& player, float cone,
                                  const PoliceContext& context) {
  const Sim& sim = context.sim();
  if (is_in_any(context.safe_zones, sim.pose_of(player.id)->position)) {
    return nullptr;
  }
  ViewCone reach{context.tuning.police.sight, cone};
  const Character* nearest = nullptr;
  for (const EntityId id : context.officer_ids) {
    const Character* body = sim.character(id);
    const Officer* sent = find_by_id(context.state.officers, id);
    const bool on_watch = body != nullptr && body->is_up() && !body->is_indoors() &&
                          (sent == nullptr || sent->duty != Duty::give_up);
    reach.angle = sent != nullptr && is_tracking(*sent, player.id, context.now()) ? 360.0F : cone;
    if (on_watch && sees(sim, *body, player, reach)) {
      nearest = body;
      reach.range = distance(sim.pose_of(id)->position, sim.pose_of(player.id)->position);
    }
  }
  return nearest;
}

void update_suspect(Suspect& suspect, const PoliceContext& context) {
  const Sim& sim = context.sim();
  const WantedTuning& tuning = context.tuning.wanted;
  const Character& body = *sim.character(suspect.id);
  if (suspect.heat == 0 && suspect.stars == 0) {
    return;
  }
  const Character* officer = officer_who_sees(body, context.tuning.police.cone, context);
  if (officer != nullptr || is_seen_by_drone(suspect, context)) {
    suspect.seen_at = context.now();
    restart_timers(suspect, context);
  }
  if (resolve_arrest_or_respray(suspect, context)) {
    return;
  }
  decay_heat(suspect, context);

  const Pose pose = *sim.pose_of(suspect.id);
  const bool still = length(pose.velocity) < tuning.still;
  const bool cornered =
      suspect.stars > 0 && suspect.stars < pursuit_stars && body.foot && still &&
      officer != nullptr &&
      within(sim.pose_of(officer->id)->position, pose.position, tuning.arrest_within);
  suspect.sat = body.is_seated() && still && suspect.stars > 0 ? suspect.sat + 1 : 0;
  suspect.stood = cornered ? suspect.stood + 1 : 0;
  if (cornered && suspect.stood >= to_ticks(tuning.arrest_after)) {
    arrest(suspect, officer->id, "stood_still", context);
  }
}

}  // namespace lockstep::police
