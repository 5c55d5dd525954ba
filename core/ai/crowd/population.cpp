// Keeps the crowd at its size: who despawns, and when another spawns.

#include "core/ai/crowd/crowd.h"
#include "core/ai/crowd/role_mix.h"
#include "core/ai/toolkit/spawn_places.h"

namespace lockstep::crowd {
namespace {

constexpr int spawn_tries = 5;  // in each tick; the first is for a stop or a stall

/// Returns whether the hours of a person's role are over. One who has a door goes in by itself
/// instead.
bool is_past_role_hours(const Pedestrian& person, const CrowdContext& context) {
  return !person.door && !is_out_at(person.role, context.crowd.hours, context.hour);
}

}  // namespace

std::uint32_t CrowdDirector::people_wanted(const CrowdContext& context) const {
  const float share = population_share(tuning_.crowd.hours, context.hour);
  return static_cast<std::uint32_t>(std::floor(static_cast<float>(state->wanted) * share + 0.5F));
}

SpawnContext CrowdDirector::spawn_context(const CrowdContext& context,
                                          const TickContext& tick) const {
  return {context, state->people, state->shut,
          setup_.everywhere ? std::nullopt : std::optional(tick.watchers), &tick};
}

bool CrowdDirector::should_despawn(const Character& body, bool ambient,
                                   const TickContext& tick) const {
  const std::optional<Pose> pose = nav_.sim.pose_of(body.id);
  const float away = pose ? nearest_distance(tick.watchers, pose->position) : float_max;
  return (ambient && !setup_.everywhere && away > tuning_.crowd.despawn) ||
         (body.is_dead() && away > tuning_.crowd.spawn_min &&
          body.dead_for(nav_.sim.tick()) >= to_ticks(tuning_.crowd.corpse) &&
          !(pose && is_in_plain_view(nav_.sim, tick, pose->feet())));
}

void CrowdDirector::despawn_person(const Pedestrian& person, CommandQueue& commands) {
  const Sim& sim = nav_.sim;
  commands.push(Despawn{person.id});
  if (person.role == PedestrianRole::shopkeeper && person.door &&
      person.mode.is(PedestrianMode::inside)) {
    state->shut.push_back({*person.door, sim.tick() + to_ticks(tuning_.crowd.door_away)});
  }
  const std::optional<Pose> dog = sim.pose_of(person.dog);
  const std::optional<Pose> walker = sim.pose_of(person.id);
  if (dog && walker && !sim.character(person.id)->is_dead() &&
      within(dog->position, walker->position, tuning_.dogs.ran_off)) {
    commands.push(Despawn{person.dog});
  }
}

void CrowdDirector::update_population(const CrowdContext& context, const TickContext& tick) {
  const Sim& sim = nav_.sim;
  const std::uint32_t wanted = people_wanted(context);
  std::uint32_t out = 0;
  const Pedestrian* unseen = nullptr;
  bool overdue = false;  // whether `unseen` is past the hours of its role
  for (const Pedestrian& each : state->people) {
    const Character* body = sim.character(each.id);
    // The mode `inside` is observable for one tick before the despawn.
    if (body != nullptr &&
        ((each.mode.is(PedestrianMode::inside) && each.mode.since < sim.tick()) ||
         should_despawn(*body, each.ambient, tick))) {
      despawn_person(each, tick.commands);
    } else if (each.ambient && body != nullptr && body->foot && !body->is_dead()) {
      ++out;
      const bool is_done = !overdue && is_past_role_hours(each, context);
      if (((unseen == nullptr && state->people.size() > wanted) || is_done) &&
          nearest_distance(tick.watchers, body->foot->position) > tuning_.crowd.spawn_min &&
          !is_in_plain_view(sim, tick, body->foot->feet())) {
        unseen = &each;
        overdue = is_done;
      }
    }
  }
  if (overdue || (out > wanted && unseen != nullptr)) {
    despawn_person(*unseen, tick.commands);
  }
  const bool has_room = out < wanted && (setup_.everywhere || !tick.watchers.empty());
  for (int attempt = 0; has_room && attempt < spawn_tries; ++attempt) {
    const SpawnContext site = spawn_context(context, tick);
    const std::optional<SpawnPlan> plan =
        attempt == 0 ? draw_post(site, wanted, state->casting) : draw_spawn(site, state->casting);
    if (plan) {
      add_person(*plan, tick.commands);
      break;
    }
  }
}

void CrowdDirector::update_strays(const CrowdContext& context, const TickContext& tick) {
  const DogTuning& tuning = tuning_.dogs;
  std::int32_t strays = 0;
  for (const Dog& each : state->dogs) {
    const Character* body = nav_.sim.character(each.id);
    // A dog that has a walker despawns with it.
    const bool on_its_own = each.walker == EntityId::none;
    if (body != nullptr && should_despawn(*body, each.ambient && on_its_own, tick)) {
      tick.commands.push(Despawn{each.id});
    } else if (each.ambient && on_its_own && (body == nullptr || !body->is_dead())) {
      ++strays;
    }
  }
  const std::int32_t wanted = std::min(
      tuning.strays.value, static_cast<std::int32_t>(people_wanted(context)) / tuning.stray_per);
  if (setup_.dogs && strays < wanted && !context.pavements.nodes.empty() &&
      (setup_.everywhere || !tick.watchers.empty())) {
    if (const std::optional<std::uint32_t> node =
            draw_node(spawn_context(context, tick), state->canine)) {
      const Point3 place = context.node(*node).place;
      add_dog({.mode = {DogMode::roam}, .course = LinkProgress{*node, *node}}, {place.at, place.y},
              tick.commands);
    }
  }
}

}  // namespace lockstep::crowd
