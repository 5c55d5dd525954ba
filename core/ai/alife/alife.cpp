#include "core/ai/alife/alife.h"

#include "core/ai/alife/cover.h"
#include "core/ai/alife/mood.h"
#include "core/ai/alife/squads.h"
#include "core/ai/alife/think.h"
#include "core/ai/toolkit/spawn_places.h"

namespace lockstep {
namespace {

constexpr std::uint32_t most_plan_nodes = 2048;
constexpr std::size_t most_actions = 64;

}  // namespace

Alife::Alife(const NavContext& nav, const AlifeTuning& tuning, Playbook playbook,
             std::span<const FactionKeys> factions, std::uint64_t seed)
    : nav_(nav),
      tuning_(tuning),
      playbook_(std::move(playbook)),
      factions_(factions),
      seed_(seed),
      astar_(most_plan_nodes) {
  ensure(playbook_.actions.size() <= most_actions && !playbook_.goals.empty(),
         "a playbook has a goal, and 64 actions at most");
  for (const NoGoZone& zone : nav_.sim.world().level.no_go) {
    const float radius = zone.radius + tuning_.pace.zone_margin;
    zones_.push_back({zone.at, radius});
    elite_zones_.push_back({zone.at, zone.hazard ? radius + tuning_.goap.anomaly : radius});
  }
}

void Alife::decide(const TickContext& context) {
  if (!state) {
    return;
  }
  const Battlefield field{nav_,         tuning_,         playbook_, factions_, zones_,
                          elite_zones_, context.players, *state,    astar_,    context.ai_events};
  take_news(field);
  lead_squads(field);
  expire_locks(field);
  for (Fighter& each : state->fighters) {
    const Character* body = nav_.sim.character(each.id);
    if (body == nullptr || !body->foot) {
      continue;
    }
    const Mind mind{each, *body, field};
    each.online = nearest_distance(context.watchers, mind.here()) <= tuning_.senses.online;
    if (body->is_dead()) {
      enter_state(mind, "dead");
    } else if (each.online && body->is_up()) {
      context.inputs.push_back({each.id, think(mind)});
    }
  }
}

void Alife::settle() {
  if (!state) {
    return;
  }
  const auto is_gone = [&](EntityId id) { return nav_.sim.character(id) == nullptr; };
  std::erase_if(state->fighters, [&](const Fighter& each) { return is_gone(each.id); });
  std::erase_if(state->locks, [&](const CoverLock& each) { return is_gone(each.owner); });
  std::erase_if(state->eaten, is_gone);
  for (Fighter& each : state->fighters) {
    nav_.sim.forget_if_gone(each.stint.subject);
  }
  if (state->fighters.empty()) {
    state.reset();
  }
}

bool Alife::is_valid(const Fighter& fighter) const {
  const StateSet& states = playbook_.states_of(fighter.is.breed);
  const auto is_action = [&](std::uint8_t step) { return step < playbook_.actions.size(); };
  return find_named(states, fighter.state) != nullptr &&
         fighter.is.faction < factions_.all().size() &&
         (!fighter.is.squad || *fighter.is.squad < state->squads.size()) &&
         (!fighter.is.cover || *fighter.is.cover < playbook_.evaluators.size()) &&
         (!fighter.stint.shelter ||
          fighter.stint.shelter->point < nav_.sim.world().level.cover.size()) &&
         (!fighter.agenda || std::ranges::all_of(fighter.agenda->steps, is_action));
}

void Alife::check_restored() const {
  if (state &&
      !are_valid(state->fighters, nav_.sim, [&](const Fighter& each) { return is_valid(each); })) {
    throw Error(
        "the snapshot's soldiers and monsters do not fit its characters, level or playbook");
  }
}

std::optional<EntityLabel> Alife::describe(EntityId body) const {
  const Fighter* fighter = state ? find_by_id(state->fighters, body) : nullptr;
  if (fighter == nullptr) {
    return std::nullopt;
  }
  const Name mode = fighter->online ? fighter->state : "offline";
  return fighter->is.breed
             ? EntityLabel{"monster", label_of(*fighter->is.breed), mode}
             : EntityLabel{"soldier", factions_.all()[fighter->is.faction].name, mode};
}

void Alife::read_out(std::vector<HudCounter>& hud_counters) const {
  if (!state) {
    return;
  }
  for (const Fighter& each : state->fighters) {
    const Character& body = *nav_.sim.character(each.id);
    const auto read_percent = [&](Name name, float level) {
      if (const float percent = std::trunc(100.0F * level); percent != 0.0F) {
        hud_counters.push_back({name, each.id, percent});
      }
    };
    if (body.is_dead()) {
      continue;
    }
    read_percent("morale", each.morale);
    read_percent("suspicion", each.suspicion.level);
    for_each_field(each.conditions, read_percent);
    if (body.held() != Item::fists) {
      hud_counters.push_back(
          {label_of(body.held()), each.id, static_cast<double>(body.pockets[body.slot].rounds)});
    }
  }
}

}  // namespace lockstep
