// Declares the sections of the city's state, and walks the entity ids in them.

#include <map>

#include "core/city/city.h"
#include "core/city/stale_ids.h"
#include "core/contract/leaves.h"

namespace lockstep {

template <class Self, class Visit>
void City::for_each_director_section(Self& self, Visit&& visit) {
  std::apply([&](auto&... each) { (each->for_each_section(*each, visit), ...); }, self.directors_);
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
  visit("ai.plans", self.planner_.waiting);
  visit("ai.searches", self.planner_.searches());
  visit("ai.clock", self.clock_.setting);
  visit("ai.events", self.events_);
  visit("ai.names", self.names_.entries);
  for_each_director_section(self, visit);
}

void City::declare_state(Sections& sections) {
  // The sections of the simulation are in their stored order as declared. The AI's follow them.
  std::multimap<std::size_t, std::function<void()>> by_rank;
  for_each_section(*this, [&](std::string_view name, auto& state) {
    const std::size_t rank =
        name.starts_with("sim.") ? 0 : 1 + stored_order::rank(name, stored_order::ai_sections);
    by_rank.emplace(rank, [&sections, name, &state] { sections.add(name, state); });
  });
  for (const auto& [rank, add] : by_rank) {
    add();
  }
  sections.add_transient("tick.inputs", inputs_);
  sections.add_transient("tick.commands", commands_.commands());
  sections.add_transient("tick.events", ai_events_);
  const auto add_transient = [&](std::string_view name, const auto& data) {
    sections.add_transient(name, data);
  };
  const auto add_those_of = [&](const auto& one) {
    if constexpr (requires { one.for_each_transient(add_transient); }) {
      one.for_each_transient(add_transient);
    }
  };
  std::apply([&](const auto&... each) { (add_those_of(*each), ...); }, directors_);
}

void City::drop_stale_ids() {
  lockstep::drop_stale_ids(names_.entries, sim_);
  for_each_director_section(*this, [&](std::string_view /*name*/, auto& state) {
    lockstep::drop_stale_ids(state, sim_);
  });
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
