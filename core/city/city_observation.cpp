// Builds the observation: what a player could see of the city.

#include <algorithm>
#include <bit>

#include "core/city/city.h"
#include "core/sim/props.h"

namespace lockstep {
namespace {

static_assert(names_of<SignalColour> == names_of<Light>,
              "a colour converts to a light by its number");

constexpr Name object_kind = "object";

/// Returns the name of a vehicle's worst damage state, or an empty name.
Name damage_state_of(const Vehicle& vehicle) {
  if (vehicle.fire) {
    return "burning";
  }
  if (vehicle.is_wrecked()) {
    return "wrecked";
  }
  return vehicle.flipped > 0 ? "flipped" : Name{};
}

/// Entities are filled in place, because copying one that has just been written stalls the
/// processor.
void set_place(ObservedEntity& seen, EntityId id, Form form, Point3 place) {
  seen.id = id;
  seen.form = form;
  seen.position = place.at;
  seen.y = place.y;
}

void set_label(ObservedEntity& seen, const EntityLabel& label) {
  seen.kind = label.kind;
  seen.role = label.role;
  seen.mode = label.mode;
}

ObservedEntity& add_object(Observation& observation, EntityId id, const Name& what, Point3 place,
                           Vec2 velocity, float size) {
  static constexpr ObservedEntity blank;  // quicker to copy than to clear
  ObservedEntity& seen = observation.entities.emplace_back(blank);
  set_place(seen, id, Form::object, place);
  seen.kind = object_kind;
  seen.class_ = what;
  if (velocity != Vec2{}) {
    seen.heading = heading_of(velocity);
    seen.speed = length(velocity);
  }
  seen.length = seen.width = size;
  return seen;
}

/// Merges the entities from `sorted` on into those before. Unlike `std::inplace_merge`, it does not
/// allocate every time.
void merge_by_id(std::vector<ObservedEntity>& entities, std::size_t sorted,
                 std::vector<ObservedEntity>& scratch) {
  scratch.assign(entities.begin() + static_cast<std::ptrdiff_t>(sorted), entities.end());
  for (std::size_t left = scratch.size(); left > 0;) {
    ObservedEntity& place = entities[sorted + left - 1];
    place = sorted > 0 && entities[sorted - 1].id > scratch[left - 1].id ? entities[--sorted]
                                                                         : scratch[--left];
  }
}

}  // namespace

void City::observe(Observation& observation) const {
  // Vehicles and people each go straight to their places in the order of ids.
  observation.entities.resize(sim_.state().vehicles.size() + sim_.on_foot_indices().size());
  observe_vehicles(observation);
  observe_people(observation);
  observe_objects(observation);
  traffic().lights().fill_colours(sim_.tick(), observation.lights);
  observation.events = events_;

  counters_.clear();
  bool shows_clock = clock_.setting.has_value();
  for (const Director* each : observation_order_) {
    each->add_counters(counters_);
    shows_clock = shows_clock || each->shows_clock();
  }
  if (shows_clock) {
    counters_.push_back({"clock", {}, std::floor(clock_.minute_of_day(sim_.tick()))});
  }
  for (const HudCounter& each : counters_) {
    observation.counters.push_back({each.name, each.owner, each.value});
  }
}

ObservedNames City::observed_names(const CitySetup& setup) {
  ObservedNames names;
  names.events.add({event_type::junction_crossing.view(), event_type::red_run.view(),
                    event_type::stuck_removed.view(), event_type::named.view(), ResetLevel::tag});
  names.events.add_enums<SimEventType>();
  names.details.add_enums<Cause, Refusal>();
  names.kinds.add({kind::dummy.view(), object_kind.view(), "parked"});
  names.classes.add({"grenade", "strip"});
  names.classes.add_enums<PropKind, Species, VehicleClass>();
  names.modes.add({"burning", "flipped", "loose", "wrecked"});
  names.modes.add_enums<Condition>();
  names.counters.add(
      {"burning", "clock", "flat_tyres", "flipped", "hidden", "tuned", "visibility", "wrecked"});
  AllDirectors::for_each_type([&]<class Each>() { Each::add_names(names, setup); });
  return names;
}

void City::observe_vehicles(Observation& observation) const {
  std::span<const traffic::Driver> drivers = traffic().drivers();
  std::span<const std::uint32_t> people = sim_.on_foot_indices();
  ObservedEntity* next = observation.entities.data();
  for (const Vehicle& vehicle : sim_.state().vehicles) {
    for (; !people.empty() && sim_.state().characters[people.front()].id < vehicle.id; ++next) {
      people = people.subspan(1);
    }
    const VehicleSpec& spec = sim_.spec(vehicle.class_);
    ObservedEntity& seen = *next++;
    set_place(seen, vehicle.id, Form::vehicle, {vehicle.position, vehicle.y});
    seen.class_ = label_of(vehicle.class_);
    seen.heading = vehicle.heading;
    seen.speed = vehicle.speed();
    seen.length = spec.length;
    seen.width = spec.width;
    seen.health = vehicle.health;
    // Most vehicles are the traffic's, whose drivers are in the same order.
    if (!drivers.empty() && drivers.front().id == vehicle.id) {
      set_label(seen, drivers.front().label());
      drivers = drivers.subspan(1);
    } else {
      set_label(seen, describe(vehicle.id));
      if (vehicle.driver == EntityId::none) {
        seen.mode = damage_state_of(vehicle);
      }
    }
    if (vehicle.fire || vehicle.is_wrecked() || vehicle.flipped > 0) {
      observation.counters.push_back({damage_state_of(vehicle), vehicle.id, 1.0});
    }
    if (vehicle.tune) {
      observation.counters.push_back({"tuned", vehicle.id, 1.0});
    }
    if (vehicle.flat_tyres != 0) {
      observation.counters.push_back(
          {"flat_tyres", vehicle.id, static_cast<double>(std::popcount(vehicle.flat_tyres))});
    }
  }
}

void City::observe_people(Observation& observation) const {
  ObservedEntity* next = observation.entities.data();
  for (const std::uint32_t index : sim_.on_foot_indices()) {
    const Character& body = sim_.state().characters[index];
    const CharacterMotion& foot = *body.foot;
    while (next->id != EntityId::none) {
      ++next;
    }
    ObservedEntity& seen = *next;
    set_place(seen, body.id, Form::character, foot.feet());
    set_label(seen, describe(body.id));
    if (!body.is_up()) {
      seen.mode = label_of(body.condition);
    }
    seen.class_ = label_of(body.species);
    seen.heading = foot.heading;
    seen.speed = dot(foot.velocity, direction_of(foot.heading));
    seen.length = seen.width = 2.0F * sim_.disc_of(body).radius;
    seen.health = body.health;
    if (foot.is_cloaked()) {
      observation.counters.push_back({"visibility", body.id, tuning_.abilities.cloak});
    }
    if (foot.hidden) {
      observation.counters.push_back({"hidden", body.id, 1.0});
    }
  }
}

void City::observe_objects(Observation& observation) const {
  std::size_t sorted = observation.entities.size();
  const auto merge = [&] {
    merge_by_id(observation.entities, sorted, merge_scratch_);
    sorted = observation.entities.size();
  };
  for (const Prop& prop : sim_.state().pieces) {
    ObservedEntity& seen = add_object(
        observation, prop.id, label_of(prop.kind), {prop.position, prop.y}, prop.velocity,
        2.0F * (prop.kind == PropKind::drone ? drone_radius : prop_radius));
    if (prop.loose) {
      seen.mode = "loose";
    }
    if (prop.velocity == Vec2{}) {
      seen.heading = wrap_angle(prop.heading);
    }
  }
  merge();
  for (const SpikeStrip& each : sim_.state().strips) {
    ObservedEntity& seen =
        add_object(observation, each.id, "strip", {lerp(each.from, each.end(), 0.5F), each.y}, {},
                   2.0F * prop_radius);
    seen.heading = heading_of(each.to - each.from);
    seen.length = distance(each.from, each.end());
  }
  merge();
  for (const Grenade& each : sim_.state().grenades) {
    add_object(observation, each.id, label_of(Item::grenade), each.place, each.velocity,
               prop_radius);
  }
  merge();
}

}  // namespace lockstep
