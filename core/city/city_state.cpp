// The sections of the city's state.

#include "core/city/city.h"
#include "core/contract/leaves.h"

namespace lockstep {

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

}  // namespace lockstep
