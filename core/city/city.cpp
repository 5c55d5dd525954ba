// The city's state, and the order of its tick.

#include "core/city/city.h"

#include "core/city/scenery.h"

namespace lockstep {

City::City(CitySetup setup, const CityTuning& tuning, std::uint64_t seed, Type input_type)
    : setup_(std::move(setup)),
      tuning_(tuning),
      input_type_(std::move(input_type)),
      world_(setup_.level, tuning_.roads, tuning_.signals),
      sim_(world_, tuning_.vehicles, tuning_.physics),
      roster_(sim_),
      lights_(world_.signals),
      traffic_(sim_, lights_, setup_.traffic,
               {tuning_.drive, tuning_.route, tuning_.junction, tuning_.trouble, tuning_.traffic},
               tuning_.roads, seed),
      judge_(sim_) {
  if (setup_.traffic.cars > 0 && !traffic_.has_lanes()) {
    throw FieldError("traffic.cars",
                     "the level has no lane that a car could appear on and drive safely");
  }
  for (std::size_t index = 0; index < setup_.players.size(); ++index) {
    const PlayerSetup& player = setup_.players[index];
    start_with(Join{static_cast<std::uint8_t>(index + 1), player.vehicle, player.at, player.heading,
                    player.y},
               item_path("players", index));
  }
  for (std::size_t index = 0; index < setup_.vehicles.size(); ++index) {
    start_with(setup_.vehicles[index], item_path("vehicles", index));
  }
  report_sim_events();
}

void City::step(ByteView input) {
  step(input.empty() ? TickInput{} : from_value<TickInput>(decode(input_type_, input), "input"));
}

void City::step(const TickInput& input) {
  events_.clear();
  inputs_.clear();
  watchers_ = setup_.viewers;
  commands_.begin(sim_.state().clock.next_id);

  carry_out_all(input);
  roster_.report(inputs_, watchers_);
  traffic_.decide(watchers_, inputs_, commands_);

  judge_.before_step();
  sim_.step(inputs_, commands_.commands());

  report_sim_events();
  report_crossings();
  roster_.settle();
  traffic_.settle();
  lights_.drop_expired(sim_.tick());
}

void City::declare_state(Sections& sections) {
  SimState& sim = sim_.state_to_restore();
  sections.add("sim.clock", sim.clock);
  sections.add("sim.vehicles", sim.vehicles);
  sections.add("sim.characters", sim.characters);
  sections.add("sim.contacts", sim.contacts);
  sections.add("sim.events", sim.events);
  static_assert(SimState::field_names.size() == 5, "each member of SimState is a section");
  sections.add("ai.roster", roster_.players);
  sections.add("ai.signals", lights_.overrides);
  sections.add("ai.traffic", traffic_.state);
  sections.add("ai.events", events_);
}

void City::restored() {
  sim_.restored();
  traffic_.check_restored();
}

Scenery City::scenery() const { return scenery_of(world_); }

}  // namespace lockstep
