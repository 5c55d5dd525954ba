// The city's state, and the order of its tick.

#include "core/city/city.h"

#include "core/city/scenery.h"
#include "core/contract/leaves.h"

namespace lockstep {

City::City(CitySetup setup, const CityTuning& tuning, std::uint64_t seed, Playbook playbook,
           std::optional<Type> input_type)
    : setup_(std::move(setup)),
      tuning_(tuning),
      input_type_(input_type ? std::move(*input_type) : type_of<TickInput>()),
      world_(setup_.level, tuning_.roads, tuning_.signals),
      sim_(world_, tuning_.of_sim()),
      ways_tuning_{tuning_.nav, tuning_.walk, tuning_.wheel},
      planner_(world_, tuning_.nav),
      ways_{sim_, planner_, ways_tuning_},
      roster_(sim_, tuning_.players),
      lights_(world_.signals),
      traffic_(sim_, lights_, setup_.traffic,
               {tuning_.drive, tuning_.route, tuning_.junction, tuning_.trouble, tuning_.traffic,
                tuning_.stops, tuning_.yield, tuning_.scare},
               tuning_.roads, seed),
      chasers_(ways_, tuning_.chase, tuning_.chasers, seed),
      crowd_(ways_, clock_, setup_.crowd,
             {tuning_.pavements, tuning_.crowd, tuning_.pedestrians, tuning_.dogs}, seed),
      roles_(ways_, clock_, traffic_, tuning_.roles, tuning_.rounds),
      stealth_(ways_, clock_,
               {tuning_.stealth, tuning_.sentries, tuning_.awareness, tuning_.rounds}, seed),
      bots_(ways_, setup_.seats, setup_.tag,
            {tuning_.bots, tuning_.avoid, tuning_.noises, tuning_.tag}, seed),
      police_(
          ways_, setup_.police,
          {tuning_.wanted, tuning_.police, tuning_.strips, tuning_.chase, tuning_.chasers.pursuit},
          [this](EntityId id) { return describe(id); }, seed),
      alife_(ways_, tuning_.alife, std::move(playbook), setup_.factions, seed),
      judge_(sim_) {
  if (setup_.traffic.cars > 0 && !traffic_.has_lanes()) {
    throw FieldError("traffic.cars",
                     "the level has no lane that a car could appear on and drive safely");
  }
  if (setup_.clock) {
    clock_.set(*setup_.clock, 0);
  }
  populate();
  survey_ahead();
  report_events();
}

void City::step(ByteView input) {
  step(input.empty() ? TickInput{} : from_value<TickInput>(decode(input_type_, input), "input"));
}

void City::step(const TickInput& input) {
  begin_turn();
  const auto is_reset = [](const CityCommand& each) {
    return std::holds_alternative<ResetLevel>(each);
  };
  if (std::ranges::find(events_, Name{ResetLevel::tag}, &Event::type) != events_.end() &&
      std::ranges::none_of(input.commands, is_reset)) {
    set_up_anew();
  }
  events_.clear();
  for (const CityCommand& command : input.commands) {
    carry_out_or_refuse(command);
  }
  for (const PlayerInput& each : input.inputs) {
    roster_.press(each.player, each.input);
  }

  planner_.begin_tick();
  roster_.decide(turn());
  police_.decide(turn());
  chasers_.decide(turn());
  bots_.decide(turn());
  stealth_.decide(turn());
  alife_.decide(turn());
  roles_.decide(turn(), stealth_.guards_on_alert());
  crowd_.decide(turn());
  traffic_.decide(turn(), ways_);

  judge_.before_step();
  sim_.step(inputs_, commands_.commands());

  report_events();
  report_crossings();
  settle();
}

void City::begin_turn() {
  inputs_.clear();
  notices_.clear();
  players_.clear();
  watchers_ = setup_.viewers;
  roster_.list(players_, watchers_);
  commands_.begin(sim_.state().clock.next_id);
}

void City::settle() {
  roster_.settle();
  police_.settle();
  chasers_.settle();
  bots_.settle();
  roles_.settle();
  stealth_.settle();
  alife_.settle();
  crowd_.settle();
  traffic_.settle();
  lights_.drop_expired(sim_.tick());
}

template <class Self, class Visit>
void City::for_each_section(Self& self, Visit&& visit) {
  auto& sim = self.sim_.state();
  visit("sim.clock", sim.clock);
  visit("sim.vehicles", sim.vehicles);
  visit("sim.characters", sim.characters);
  visit("sim.pieces", sim.pieces);
  visit("sim.grenades", sim.grenades);
  visit("sim.strips", sim.strips);
  visit("sim.visits", sim.visits);
  visit("sim.contacts", sim.contacts);
  visit("sim.events", sim.events);
  visit("sim.sounds", sim.sounds);
  static_assert(SimState::field_names.size() == 10, "each member of SimState is a section");
  visit("ai.roster", self.roster_.players);
  visit("ai.signals", self.lights_.overrides);
  visit("ai.traffic", self.traffic_.state);
  visit("ai.plans", self.planner_.waiting);
  visit("ai.chasers", self.chasers_.state);
  visit("ai.bots", self.bots_.state);
  visit("ai.clock", self.clock_.setting);
  visit("ai.crowd", self.crowd_.state);
  visit("ai.roles", self.roles_.state);
  visit("ai.stealth", self.stealth_.state);
  visit("ai.police", self.police_.state);
  visit("ai.alife", self.alife_.state);
  visit("ai.events", self.events_);
}

void City::declare_state(Sections& sections) {
  for_each_section(*this, [&](const char* name, auto& state) { sections.add(name, state); });
}

void City::for_each_reference(const std::function<void(const Reference&)>& visit) const {
  for_each_section(*this, [&](const char* section, const auto& state) {
    for_each_leaf<EntityId>(state, {}, [&](std::string_view field, EntityId id) {
      if (id != EntityId::none) {
        visit({section, field, id});
      }
    });
  });
}

void City::restored() {
  sim_.restored();
  roster_.check_restored();
  police_.check_restored();
  chasers_.check_restored();
  bots_.check_restored();
  crowd_.check_restored();
  roles_.check_restored();
  stealth_.check_restored();
  alife_.check_restored();
  traffic_.check_restored();
}

Scenery City::scenery() const { return scenery_of(world_, tuning_.pavements); }

}  // namespace lockstep
