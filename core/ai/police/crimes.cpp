#include "core/ai/police/crimes.h"

#include "core/ai/police/wanted.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep {
namespace {

constexpr float on_a_road = 8.0F;  // m from a lane whose limit holds

/// A person who is no player, no officer, and after nobody.
bool is_bystander(const Character& body, const Precinct& precinct) {
  const EntityLabel label = precinct.describe(body.id);
  return body.species == Species::person && !precinct.is_officer(body.id) &&
         (label.kind == kind::pedestrian || label.kind == kind::traffic ||
          label.kind == kind::actor || label.kind == kind::dummy || label.role == "civilian");
}

/// With `seen`, a witness must also have that one in its line of sight.
bool has_a_witness(Vec2 place, float reach, const Precinct& precinct,
                   const Character* seen = nullptr) {
  const Sim& sim = precinct.sim();
  const auto ai_events = [&](const Character& each) {
    return within(sim.pose_of(each.id)->position, place, reach) &&
           (seen == nullptr || has_line_of_sight(sim, each, *seen));
  };
  bool found = std::ranges::any_of(precinct.force, [&](EntityId id) {
    return sim.pose_of(id) && sim.character(id)->is_up() && ai_events(*sim.character(id));
  });
  sim.on_foot_near(bounds_around(place, reach), [&](const Character& each) {
    found = found || (!each.is_dead() && each.condition != Condition::asleep &&
                      is_bystander(each, precinct) && ai_events(each));
  });
  return found;
}

void add_if_witnessed(Suspect& suspect, Crime crime, Vec2 place, const Precinct& precinct) {
  if (has_a_witness(place, precinct.tuning.wanted.witness, precinct)) {
    add_heat(suspect, crime, precinct);
  }
}

/// For a crime that counts once in `seconds`; `until` is its timer.
void add_now_and_then(Suspect& suspect, Crime crime, Tick& until, float seconds,
                      const Precinct& precinct) {
  if (precinct.now() >= until) {
    until = precinct.now() + to_ticks(seconds);
    add_heat(suspect, crime, precinct);
  }
}

void count_gunfire(Suspect& suspect, Vec2 from, Vec2 to, const Precinct& precinct) {
  const WantedTuning& tuning = precinct.tuning.wanted;
  if (has_a_witness(from, tuning.gunfire_heard, precinct) ||
      has_a_witness(to, tuning.gunfire_heard, precinct)) {
    add_now_and_then(suspect, Crime::gunfire, suspect.gunfire_until, tuning.burst, precinct);
  }
}

/// The victim is the witness.
void count_harm(Suspect& suspect, const SimEvent& event, const Precinct& precinct) {
  const bool killed = event.type == SimEventType::death;
  if (const Character* victim = precinct.sim().character(event.subject)) {
    if (precinct.is_officer(victim->id)) {
      add_heat(suspect, killed ? Crime::killed_officer : Crime::hit_officer, precinct);
    } else if (is_bystander(*victim, precinct)) {
      add_heat(suspect, killed ? Crime::killed_pedestrian : Crime::hit_pedestrian, precinct);
    }
    return;
  }
  const Vehicle* car = precinct.sim().vehicle(event.subject);
  if (car != nullptr && car->class_ == VehicleClass::police && is_gun_cause(event.cause)) {
    add_now_and_then(suspect, Crime::shot_police_car, suspect.police_car_until,
                     precinct.tuning.wanted.burst, precinct);
  }
}

void count_wreck(Suspect& suspect, const SimEvent& event, const Precinct& precinct) {
  const auto inside = occupants_of(precinct.sim(), *precinct.sim().vehicle(event.subject));
  if (std::ranges::any_of(inside, [&](EntityId each) { return each != suspect.id; })) {
    add_heat(suspect, Crime::wrecked_car, precinct);
  } else if (inside.empty()) {
    add_if_witnessed(suspect, Crime::property, event.position, precinct);
  }
}

void count_event(const SimEvent& event, const Precinct& precinct) {
  using enum SimEventType;
  const bool by_its_subject =
      event.type == shot || event.type == carjack || event.type == lock_picked;
  Suspect* suspect = precinct.suspect(by_its_subject ? event.subject : event.other);
  if (suspect == nullptr) {
    return;
  }
  if (event.is_loud_shot()) {
    count_gunfire(*suspect, event.position, event.end, precinct);
  } else if (event.type == blast && precinct.sim().vehicle(event.subject) != nullptr) {
    add_if_witnessed(*suspect, Crime::car_blown_up, event.position, precinct);
  } else if (event.type == blast) {
    count_gunfire(*suspect, event.position, event.position, precinct);
  } else if (event.type == hit || event.type == death ||
             (event.type == fell_asleep && event.cause == Cause::knockout)) {
    count_harm(*suspect, event, precinct);
  } else if (event.type == carjack) {
    add_heat(*suspect, Crime::carjack, precinct);
  } else if (event.type == lock_picked || event.type == knocked_loose) {
    add_if_witnessed(*suspect, event.type == lock_picked ? Crime::lock_picked : Crime::property,
                     event.position, precinct);
  } else if (event.type == wreck && precinct.sim().vehicle(event.subject) != nullptr) {
    count_wreck(*suspect, event, precinct);
  }
}

void count_speeding(Suspect& suspect, const Character& body, const Precinct& precinct) {
  const WantedTuning& tuning = precinct.tuning.wanted;
  const World& world = precinct.sim().world();
  const Pose pose = *precinct.sim().pose_of(body.id);
  const float speed = length(pose.velocity);
  if (!body.is_driving() || speed <= from_kmh(tuning.speeding_least) ||
      precinct.now() < suspect.speeding_until) {
    return;
  }
  const std::optional<TrackPosition> lane = world.nearest_lane(pose.position, {}, on_a_road);
  if (lane && speed > tuning.speeding_share * world.tracks[lane->track].limit &&
      officer_who_sees(body, 360.0F, precinct) != nullptr) {
    add_now_and_then(suspect, Crime::speeding, suspect.speeding_until, tuning.speeding_every,
                     precinct);
  }
}

void count_trespass(Suspect& suspect, const Precinct& precinct) {
  const Vec2 place = precinct.sim().pose_of(suspect.id)->position;
  const std::vector<TrespassZone>& zones = precinct.sim().world().level.zones;
  for (std::uint32_t index = 0; index < zones.size(); ++index) {
    if (zones[index].raises != ZoneAlarm::heat ||
        !within(place, zones[index].at, zones[index].radius)) {
      std::erase(suspect.zones, index);
    } else if (std::ranges::find(suspect.zones, index) == suspect.zones.end()) {
      suspect.zones.push_back(index);
      if (has_a_witness(place, precinct.tuning.wanted.witness, precinct,
                        precinct.sim().character(suspect.id))) {
        add_heat(suspect, Crime::trespass, precinct);
      }
    }
  }
}

}  // namespace

void count_crimes(const Precinct& precinct) {
  for (const SimEvent& event : precinct.sim().state().events) {
    count_event(event, precinct);
  }
  for (Suspect& suspect : precinct.state.suspects) {
    count_speeding(suspect, *precinct.sim().character(suspect.id), precinct);
    count_trespass(suspect, precinct);
  }
}

}  // namespace lockstep
