#include "core/ai/police/wanted.h"

#include "core/ai/toolkit/spawn_places.h"

namespace lockstep {
namespace {

void change_stars(Suspect& suspect, std::uint8_t stars, const Precinct& precinct) {
  if (std::exchange(suspect.stars, stars) != stars) {
    precinct.context.ai_events.push_back({"stars", suspect.id, {}, static_cast<float>(stars)});
  }
}

void restart_clocks(Suspect& suspect, const Precinct& precinct) {
  suspect.fix = sighting_of(precinct.sim(), suspect.id);
  suspect.quiet_since = precinct.now();
  suspect.losing_since = precinct.now();
}

void arrest(Suspect& suspect, EntityId officer, Name how, const Precinct& precinct) {
  const WantedTuning& tuning = precinct.tuning.wanted;
  const TickContext& context = precinct.context;
  suspect.fine =
      tuning.fine + tuning.fine_a_star * suspect.stars + tuning.fine_a_point * suspect.heat;
  ++suspect.arrests;
  context.ai_events.push_back(
      {"arrest", suspect.id, officer, static_cast<float>(suspect.fine), how});
  set_stars(suspect, 0, precinct);
  if (const auto place =
          free_spawn_point(precinct.sim(), SpawnRole::player, suspect.fix.place.at)) {
    context.commands.push(Place{suspect.id, *place});
  }
  context.commands.push(SetHealth{suspect.id});
}

/// Returns whether the last step closed the case.
bool close_on_events(Suspect& suspect, const Precinct& precinct) {
  const Tick lately = to_ticks(precinct.tuning.wanted.respray_unseen);
  for (const SimEvent& event : precinct.sim().state().events) {
    const bool felled =
        event.type == SimEventType::knocked_down || event.type == SimEventType::death;
    if (felled && suspect.stars > 0 && event.subject == suspect.id &&
        precinct.is_officer(event.other)) {
      arrest(suspect, event.other, label_of(event.cause), precinct);
      return true;
    }
    if (event.type == SimEventType::respray && event.other == suspect.id &&
        (!suspect.seen_at || precinct.now() - *suspect.seen_at > lately)) {
      set_stars(suspect, 0, precinct);
      return true;
    }
  }
  return false;
}

/// As any chaser, it keeps its eyes on whom it has in sight, even while it drives past them.
bool has_eyes_on(const Officer& officer, EntityId player, Tick now) {
  const std::optional<Sighting>& last = officer.mind.last_seen;
  return last && last->who == player && last->when + 1 >= now;
}

void cool(Suspect& suspect, const Precinct& precinct) {
  const WantedTuning& tuning = precinct.tuning.wanted;
  const Tick quiet = precinct.now() - suspect.quiet_since;
  const Tick after = to_ticks(tuning.cools_after);
  if (quiet > after && (quiet - after) % to_ticks(tuning.cools_every) == 0 &&
      suspect.heat > tuning.heat_floor(suspect.stars)) {
    --suspect.heat;
  }
  if (suspect.stars > 0 &&
      precinct.now() - suspect.losing_since >= to_ticks(tuning.star(suspect.stars).lose)) {
    change_stars(suspect, suspect.stars - 1, precinct);
    suspect.heat = tuning.heat_floor(suspect.stars);
    suspect.losing_since = precinct.now();
  }
}

}  // namespace

void add_heat(Suspect& suspect, Crime crime, const Precinct& precinct) {
  const WantedTuning& tuning = precinct.tuning.wanted;
  const std::int32_t points = SpecTable<Crime, Tunable<std::int32_t>>(tuning.heat)[crime];
  precinct.context.ai_events.push_back(
      {"crime", suspect.id, {}, static_cast<float>(points), label_of(crime)});
  suspect.heat = std::min(suspect.heat + points, tuning.most_heat.value);
  std::uint8_t stars = suspect.stars;
  while (stars < most_stars && suspect.heat >= tuning.star(stars + 1).heat) {
    ++stars;
  }
  change_stars(suspect, stars, precinct);
  restart_clocks(suspect, precinct);
}

void set_stars(Suspect& suspect, std::uint8_t stars, const Precinct& precinct) {
  change_stars(suspect, stars, precinct);
  suspect.heat = precinct.tuning.wanted.heat_floor(stars);
  suspect.stood = 0;
  suspect.sat = 0;
  restart_clocks(suspect, precinct);
}

const Character* officer_who_sees(const Character& player, float cone, const Precinct& precinct) {
  const Sim& sim = precinct.sim();
  ViewCone reach{precinct.tuning.units.sight, cone};
  const Character* nearest = nullptr;
  for (const EntityId id : precinct.force) {
    const Character* body = sim.character(id);
    const Officer* sent = find_by_id(precinct.state.officers, id);
    const bool on_watch = body != nullptr && body->is_up() && !body->is_indoors() &&
                          (sent == nullptr || sent->duty != Duty::give_up);
    reach.angle = sent != nullptr && has_eyes_on(*sent, player.id, precinct.now()) ? 360.0F : cone;
    if (on_watch && sees(sim, *body, player, reach)) {
      nearest = body;
      reach.range = distance(sim.pose_of(id)->position, sim.pose_of(player.id)->position);
    }
  }
  return nearest;
}

void follow_case(Suspect& suspect, const Precinct& precinct) {
  const Sim& sim = precinct.sim();
  const WantedTuning& tuning = precinct.tuning.wanted;
  const Character& body = *sim.character(suspect.id);
  if (suspect.heat == 0 && suspect.stars == 0) {
    return;
  }
  const Character* officer = officer_who_sees(body, precinct.tuning.units.cone, precinct);
  if (officer != nullptr) {
    suspect.seen_at = precinct.now();
    restart_clocks(suspect, precinct);
  }
  if (close_on_events(suspect, precinct)) {
    return;
  }
  cool(suspect, precinct);

  const Pose pose = *sim.pose_of(suspect.id);
  const bool still = length(pose.velocity) < tuning.still;
  const bool cornered =
      suspect.stars == 1 && body.foot && still && officer != nullptr &&
      within(sim.pose_of(officer->id)->position, pose.position, tuning.arrest_within);
  suspect.sat = body.is_seated() && still && suspect.stars > 0 ? suspect.sat + 1 : 0;
  suspect.stood = cornered ? suspect.stood + 1 : 0;
  if (cornered && suspect.stood >= to_ticks(tuning.arrest_after)) {
    arrest(suspect, officer->id, "stood_still", precinct);
  }
}

}  // namespace lockstep
