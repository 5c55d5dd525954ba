#include "core/ai/crowd/spawning.h"

#include <algorithm>

#include "core/ai/crowd/posts.h"
#include "core/ai/crowd/role_mix.h"
#include "core/ai/toolkit/driving/stopping_path.h"
#include "core/ai/toolkit/spawn_places.h"

namespace lockstep::crowd {
namespace {

constexpr float node_search_radius = 25.0F;  // m around a random place
constexpr int goal_tries = 8;

Vec2 draw_around(Vec2 centre, float min_radius, float max_radius, Random& random) {
  const float away = random.between(min_radius, max_radius);
  return centre + direction_of(random.between(-pi, pi)) * away;
}

/// Returns a random node of the same connected pavement, about `metres` away.
std::optional<std::uint32_t> draw_goal(std::uint32_t from, const RandomRange& metres,
                                       const CrowdContext& context, Random& random) {
  const PavementNode& start = context.node(from);
  for (int attempt = 0; attempt < goal_tries; ++attempt) {
    const Vec2 place = draw_around(start.place.at, metres.least, metres.most, random);
    const std::optional<std::uint32_t> node =
        context.pavements.nearest_node({place, start.place.y}, node_search_radius);
    if (node && *node != from && context.node(*node).component == start.component) {
      return node;
    }
  }
  return std::nullopt;
}

/// Returns the door or spot nearest a node for which `is_free` holds.
template <class Place, class IsFree>
std::optional<std::uint32_t> nearest_free(const std::vector<Place>& places, const StaticGrid& index,
                                          std::uint32_t node, const CrowdContext& context,
                                          IsFree&& is_free) {
  const Vec2 here = context.node(node).place.at;
  float best_so_far = context.crowd.place_within;
  std::optional<std::uint32_t> nearest;
  index.query(bounds_around(here, best_so_far), [&](std::uint32_t each) {
    if (const float away = distance(places[each].place.at, here);
        away < best_so_far && is_free(each)) {
      best_so_far = away;
      nearest = each;
    }
  });
  return nearest;
}

std::optional<std::uint32_t> free_door(std::uint32_t node, const SpawnContext& site) {
  const Pavements& pavements = site.context.pavements;
  return nearest_free(
      pavements.doors, pavements.door_index, node, site.context, [&](std::uint32_t door) {
        return std::ranges::none_of(site.people,
                                    [&](const auto& each) { return each.door == door; }) &&
               std::ranges::find(site.shut, door, &ShutDoor::door) == site.shut.end();
      });
}

bool is_used_by(PedestrianRole role, SpotKind kind) {
  if (role == PedestrianRole::vendor) {
    return kind == SpotKind::kiosk || kind == SpotKind::stall;
  }
  return kind == (role == PedestrianRole::queuer ? SpotKind::bus_stop : SpotKind::bench);
}

std::optional<std::uint32_t> free_spot(PedestrianRole role, std::uint32_t node,
                                       const SpawnContext& site) {
  const Pavements& pavements = site.context.pavements;
  return nearest_free(
      pavements.spots, pavements.spot_index, node, site.context, [&](std::uint32_t spot) {
        return is_used_by(role, pavements.spots[spot].kind) &&
               std::ranges::count(site.people, std::optional(spot), &Pedestrian::spot) <
                   (role == PedestrianRole::queuer ? site.context.crowd.queue.value : 1);
      });
}

/// Plans a walk to or from a door at rush hour, and otherwise back and forth.
void plan_commute(SpawnPlan& plan, std::uint32_t node, const SpawnContext& site, Random& random) {
  const CrowdContext& context = site.context;
  Pedestrian& mind = plan.mind;
  const std::optional<std::uint32_t> goal =
      draw_goal(node, context.pedestrians.commute, context, random);
  if (!goal) {
    return;
  }
  const bool to_work = context.crowd.hours.to_work.contains(context.hour);
  const std::optional<std::uint32_t> door = free_door(to_work ? *goal : node, site);
  const Door* found = door ? &context.pavements.doors[*door] : nullptr;
  const bool reachable =
      found != nullptr && context.node(found->node).component == context.node(node).component;
  if (reachable && to_work) {
    mind.commute = Commute::work;
    mind.door = door;
    mind.stops.push_back(found->node);
    return;
  }
  mind.stops.push_back(*goal);
  if (reachable && context.crowd.hours.from_work.contains(context.hour)) {
    mind.commute = Commute::home;
    mind.mode.current = PedestrianMode::return_;
    mind.course = {found->node, found->node};
    plan.place = {found->place.at, found->place.y, heading_of(found->outward)};
  } else {
    mind.stops.push_back(node);
  }
}

void plan_loop(Pedestrian& mind, std::uint32_t node, const CrowdContext& context, Random& random) {
  for (std::size_t corner = 1; corner < mind.stops.max_size(); ++corner) {
    if (const std::optional<std::uint32_t> goal =
            draw_goal(node, context.pedestrians.loop, context, random)) {
      mind.stops.push_back(*goal);
    }
  }
  if (!mind.stops.empty()) {
    mind.stops.push_back(node);
  }
}

/// Assigns a free door or spot. Returns whether there was one.
bool take_post(SpawnPlan& plan, std::uint32_t node, const SpawnContext& site) {
  const CrowdContext& context = site.context;
  Pedestrian& mind = plan.mind;
  if (mind.role == PedestrianRole::shopkeeper || mind.role == PedestrianRole::smoker) {
    mind.door = free_door(node, site);
  } else {
    mind.spot = free_spot(mind.role, node, site);
  }
  if (!mind.door && !mind.spot) {
    return false;
  }
  const std::uint32_t own = mind.door ? context.pavements.doors[*mind.door].node
                                      : context.pavements.spots[*mind.spot].node;
  mind.course = {own, own};
  mind.stops.push_back(own);
  mind.at_post = true;
  plan.place = post_of(mind, ahead_in_queue(mind, site.people), context);
  if (mind.role == PedestrianRole::sitter) {
    plan.place = {context.node(own).place.at, context.node(own).place.y};
  }
  return true;
}

/// Returns a random spot for that role. Around a watcher, the nearer ones are likelier.
const Spot* draw_spot(PedestrianRole role, const SpawnContext& site, Random& random) {
  const CrowdContext& context = site.context;
  const Vec2 watcher =
      site.watchers ? (*site.watchers)[random.below(site.watchers->size())] : Vec2{};
  const float reach = site.watchers ? context.crowd.spawn_max.value : level_extent;
  const Spot* drawn = nullptr;
  float total = 0.0F;
  context.pavements.spot_index.query(bounds_around(watcher, reach), [&](std::uint32_t index) {
    const Spot& spot = context.pavements.spots[index];
    if (is_used_by(role, spot.kind)) {
      const float weight = site.watchers ? 1.0F / max(distance(watcher, spot.place.at),
                                                      context.crowd.spawn_min + 1.0F)
                                         : 1.0F;
      total += weight;
      drawn = random.uniform() * total <= weight ? &spot : drawn;
    }
  });
  return drawn;
}

}  // namespace

bool SpawnContext::can_spawn_at(Point3 place, bool ignore_people) const {
  const CrowdTuning& tuning = context.crowd;
  const float away = watchers ? nearest_distance(*watchers, place.at) : tuning.spawn_min.value;
  bool taken = away < tuning.spawn_min || away > max(tuning.spawn_max, tuning.spawn_min);
  context.sim().on_foot_near(
      bounds_around(place.at, tuning.elbow_room), [&](const Character& other) {
        taken = taken || (other.species == Species::person && !ignore_people &&
                          distance(other.foot->feet(), place) < tuning.elbow_room);
      });
  return !taken && context.sim().check(Species::person, place) == Refusal::none &&
         (tick == nullptr || (!is_in_plain_view(context.sim(), *tick, place) &&
                              !is_in_stopping_path(context.sim(), place, tuning.elbow_room)));
}

int ahead_in_queue(const Pedestrian& self, std::span<const Pedestrian> people) {
  return static_cast<int>(std::ranges::count_if(people, [&](const Pedestrian& each) {
    return each.spot == self.spot && (self.id == EntityId::none || each.id < self.id);
  }));
}

std::optional<std::uint32_t> draw_node(const SpawnContext& site, Random& random) {
  const CrowdContext& context = site.context;
  std::optional<std::uint32_t> node;
  if (site.watchers) {
    const Vec2 watcher = (*site.watchers)[random.below(site.watchers->size())];
    node = context.pavements.nearest_node(
        {draw_around(watcher, context.crowd.spawn_min, context.crowd.spawn_max, random)},
        node_search_radius);
  } else {
    node = static_cast<std::uint32_t>(random.below(context.pavements.nodes.size()));
  }
  const bool fits =
      node &&
      std::cmp_greater_equal(context.pavements.component_sizes[context.node(*node).component],
                             context.crowd.least_walk.value) &&
      site.can_spawn_at(context.node(*node).place);
  return fits ? node : std::nullopt;
}

std::optional<SpawnPlan> plan_spawn(PedestrianRole role, std::uint32_t node,
                                    const SpawnContext& site, Random& random) {
  const Point3 place = site.context.node(node).place;
  SpawnPlan plan{{.role = role, .course = LinkProgress{node, node}}, {place.at, place.y}};
  switch (role) {
    case PedestrianRole::civilian:
    case PedestrianRole::dog_walker:
    case PedestrianRole::street_sweeper: return plan;
    case PedestrianRole::commuter: plan_commute(plan, node, site, random); return plan;
    case PedestrianRole::jogger:
    case PedestrianRole::foot_officer:
      plan_loop(plan.mind, node, site.context, random);
      return plan;
    default: return take_post(plan, node, site) ? std::optional(plan) : std::nullopt;
  }
}

std::optional<SpawnPlan> draw_post(const SpawnContext& site, std::uint32_t wanted, Random& random) {
  const CrowdContext& context = site.context;
  const CrowdTuning& tuning = context.crowd;
  const float posts = tuning.post_share * tuning.routine_share * static_cast<float>(wanted);
  const float weights = tuning.mix.queuer + tuning.mix.vendor;
  for (const auto& [role, weight] : {std::pair{PedestrianRole::queuer, tuning.mix.queuer.value},
                                     {PedestrianRole::vendor, tuning.mix.vendor.value}}) {
    const auto present =
        static_cast<float>(std::ranges::count(site.people, role, &Pedestrian::role));
    const bool is_short = (present + 0.5F) * weights < posts * weight;
    const Spot* spot = is_short && is_out_at(role, tuning.hours, context.hour)
                           ? draw_spot(role, site, random)
                           : nullptr;
    const std::optional<SpawnPlan> plan =
        spot != nullptr ? plan_spawn(role, spot->node, site, random) : std::nullopt;
    if (plan && site.can_spawn_at(plan->place.feet(), role == PedestrianRole::queuer)) {
      return plan;
    }
  }
  return std::nullopt;
}

std::optional<SpawnPlan> draw_spawn(const SpawnContext& site, Random& random) {
  const CrowdContext& context = site.context;
  if (context.pavements.nodes.empty()) {
    const Vec2 place = random_place_in_cross(context.crowd, random);
    const SpawnPlan plan{{.mode = {PedestrianMode::stand}}, {place}};
    return site.can_spawn_at({place}) ? std::optional(plan) : std::nullopt;
  }
  const std::optional<std::uint32_t> node = draw_node(site, random);
  if (!node) {
    return std::nullopt;
  }
  const Vec2 here = context.node(*node).place.at;
  // If the first role finds no free door or spot, an ordinary role is drawn instead.
  for (const RoleWeights& weights :
       {weights_at(here, context, random), ordinary_weights(here, context)}) {
    const std::size_t drawn = random.weighted(weights);
    const auto role = static_cast<PedestrianRole>(drawn);
    const std::optional<SpawnPlan> plan =
        drawn < weights.size() ? plan_spawn(role, *node, site, random) : std::nullopt;
    if (plan &&
        site.can_spawn_at({plan->place.position, plan->place.y}, role == PedestrianRole::queuer)) {
      return plan;
    }
  }
  return std::nullopt;
}

}  // namespace lockstep::crowd
