#include "core/ai/police/crimes.h"

#include "core/ai/police/wanted.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep::police {
namespace {

// m from a lane within which its limit applies.
constexpr float lane_search_radius = 8.0F;

/// Returns whether a character is a civilian: not a player, an officer or a hostile NPC.
bool is_bystander(const Character& body, const PoliceContext& context) {
  return body.species == Species::person && !context.is_officer(body.id) &&
         context.status_of(body.id) != CivilStatus::none;
}

/// Returns whether an officer or a bystander notices a crime at `place`: by hearing it within
/// `heard` metres, or by seeing the culprit from within `seen` metres of it.
bool has_a_witness(const Suspect& culprit, Vec2 place, float heard, float seen,
                   const PoliceContext& context) {
  const Sim& sim = context.sim();
  const auto notices = [&](const Character& each) {
    const Vec2 there = sim.pose_of(each.id)->position;
    return distance(there, place) < heard ||
           (within(there, place, seen) && has_line_of_sight(sim, each, *sim.character(culprit.id)));
  };
  bool found = std::ranges::any_of(context.officer_ids, [&](EntityId id) {
    return sim.pose_of(id) && sim.character(id)->is_up() && notices(*sim.character(id));
  });
  sim.on_foot_near(bounds_around(place, max(heard, seen)), [&](const Character& each) {
    found = found || (!each.is_dead() && each.condition != Condition::asleep &&
                      is_bystander(each, context) && notices(each));
  });
  return found;
}

/// Adds a crime if somebody sees or hears it. A crime of `loudness` 1 is heard as far as any is
/// seen.
void add_if_witnessed(Suspect& suspect, Crime crime, Vec2 place, float loudness,
                      const PoliceContext& context) {
  const float range = context.tuning.wanted.witness;
  if (has_a_witness(suspect, place, loudness * range, range, context)) {
    add_heat(suspect, crime, context);
  }
}

/// Adds a crime that counts at most once in `seconds`. `until` is its cooldown timer.
void add_with_cooldown(Suspect& suspect, Crime crime, Tick& until, float seconds,
                       const PoliceContext& context) {
  if (context.now() >= until) {
    until = context.now() + to_ticks(seconds);
    add_heat(suspect, crime, context);
  }
}

void count_gunfire(Suspect& suspect, Vec2 from, Vec2 to, const PoliceContext& context) {
  const WantedTuning& tuning = context.tuning.wanted;
  if (has_a_witness(suspect, from, tuning.gunfire_heard, 0.0F, context) ||
      has_a_witness(suspect, to, tuning.gunfire_heard, 0.0F, context)) {
    add_with_cooldown(suspect, Crime::gunfire, suspect.gunfire_until, tuning.burst, context);
  }
}

/// Counts harm to a person or a police car. It needs no witness but the victim.
void count_harm(Suspect& suspect, const SimEvent& event, const PoliceContext& context) {
  const bool killed = event.type == SimEventType::death;
  if (const Character* victim = context.sim().character(event.subject)) {
    if (context.is_officer(victim->id)) {
      add_heat(suspect, killed ? Crime::killed_officer : Crime::hit_officer, context);
    } else if (is_bystander(*victim, context)) {
      add_heat(suspect, killed ? Crime::killed_pedestrian : Crime::hit_pedestrian, context);
    }
    return;
  }
  const Vehicle* car = context.sim().vehicle(event.subject);
  if (car != nullptr && car->class_ == VehicleClass::police && is_gun_cause(event.cause)) {
    add_with_cooldown(suspect, Crime::shot_police_car, suspect.police_car_until,
                      context.tuning.wanted.burst, context);
  }
}

void count_wreck(Suspect& suspect, const SimEvent& event, const PoliceContext& context) {
  const auto inside = occupants_of(context.sim(), *context.sim().vehicle(event.subject));
  if (std::ranges::any_of(inside, [&](EntityId each) { return each != suspect.id; })) {
    add_heat(suspect, Crime::wrecked_car, context);
  } else if (inside.empty()) {
    add_if_witnessed(suspect, Crime::property, event.position, 1.0F, context);
  }
}

void count_event(const SimEvent& event, const PoliceContext& context) {
  using enum SimEventType;
  const bool by_its_subject =
      event.type == shot || event.type == carjack || event.type == lock_picked;
  Suspect* suspect = context.suspect(by_its_subject ? event.subject : event.other);
  if (suspect == nullptr) {
    return;
  }
  if (event.is_loud_shot()) {
    count_gunfire(*suspect, event.position, event.end, context);
  } else if (event.type == blast && context.sim().vehicle(event.subject) != nullptr) {
    add_if_witnessed(*suspect, Crime::car_blown_up, event.position, 1.0F, context);
  } else if (event.type == blast) {
    count_gunfire(*suspect, event.position, event.position, context);
  } else if (event.type == hit || event.type == death ||
             (event.type == fell_asleep && event.cause == Cause::knockout)) {
    count_harm(*suspect, event, context);
  } else if (event.type == carjack) {
    add_heat(*suspect, Crime::carjack, context);
  } else if (event.type == lock_picked) {
    add_if_witnessed(*suspect, Crime::lock_picked, event.position, 0.0F, context);
  } else if (event.type == knocked_loose) {
    add_if_witnessed(*suspect, Crime::property, event.position,
                     context.sim().tuning().sounds.clatter, context);
  } else if (event.type == wreck && context.sim().vehicle(event.subject) != nullptr) {
    count_wreck(*suspect, event, context);
  }
}

void count_speeding(Suspect& suspect, const Character& body, const PoliceContext& context) {
  const WantedTuning& tuning = context.tuning.wanted;
  const World& world = context.sim().world();
  const Pose pose = *context.sim().pose_of(body.id);
  const float speed = length(pose.velocity);
  if (!body.is_driving() || speed <= from_kmh(tuning.speeding_least) ||
      context.now() < suspect.speeding_until) {
    return;
  }
  const std::optional<TrackPosition> lane =
      world.nearest_lane(pose.position, {}, lane_search_radius);
  if (lane && speed > tuning.speeding_share * world.tracks[lane->track].limit &&
      officer_who_sees(body, 360.0F, context) != nullptr) {
    add_with_cooldown(suspect, Crime::speeding, suspect.speeding_until, tuning.speeding_every,
                      context);
  }
}

void count_trespass(Suspect& suspect, const PoliceContext& context) {
  const Vec2 place = context.sim().pose_of(suspect.id)->position;
  const std::vector<TrespassZone>& zones = context.sim().world().level.zones;
  for (std::uint32_t index = 0; index < zones.size(); ++index) {
    if (zones[index].raises != ZoneAlarm::heat ||
        !within(place, zones[index].at, zones[index].radius)) {
      std::erase(suspect.zones, index);
    } else if (std::ranges::find(suspect.zones, index) == suspect.zones.end()) {
      suspect.zones.push_back(index);
      add_if_witnessed(suspect, Crime::trespass, place, 0.0F, context);
    }
  }
}

}  // namespace

void count_crimes(const PoliceContext& context) {
  for (const SimEvent& event : context.sim().state().events) {
    count_event(event, context);
  }
  for (Suspect& suspect : context.state.suspects) {
    count_speeding(suspect, *context.sim().character(suspect.id), context);
    count_trespass(suspect, context);
  }
}

}  // namespace lockstep::police
