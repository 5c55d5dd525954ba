#include "core/ai/crowd/casting.h"

#include <algorithm>

#include "core/ai/crowd/posts.h"
#include "core/ai/crowd/role_mix.h"
#include "core/ai/toolkit/spawn_places.h"

namespace lockstep {
namespace {

constexpr float node_within = 25.0F;  // m of a place that is drawn
constexpr int goal_tries = 8;

Vec2 draw_around(Vec2 centre, float least, float most, Random& random) {
  const float away = random.between(least, most);
  return centre + direction_of(random.between(-pi, pi)) * away;
}

/// A node of the same walk, about that far off.
std::optional<std::uint32_t> draw_goal(std::uint32_t from, const Range& metres,
                                       const Street& street, Random& random) {
  const PavementNode& start = street.node(from);
  for (int attempt = 0; attempt < goal_tries; ++attempt) {
    const Vec2 place = draw_around(start.place.at, metres.least, metres.most, random);
    const std::optional<std::uint32_t> node =
        street.pavements.nearest_node({place, start.place.y}, node_within);
    if (node && *node != from && street.node(*node).component == start.component) {
      return node;
    }
  }
  return std::nullopt;
}

/// The nearest to a node of the doors or spots that `is_free`.
template <class Place, class IsFree>
std::optional<std::uint32_t> nearest_free(const std::vector<Place>& places, const StaticGrid& index,
                                          std::uint32_t node, const Street& street,
                                          IsFree&& is_free) {
  const Vec2 here = street.node(node).place.at;
  float least = street.crowd.place_within;
  std::optional<std::uint32_t> nearest;
  index.query(bounds_around(here, least), [&](std::uint32_t each) {
    if (const float away = distance(places[each].place.at, here); away < least && is_free(each)) {
      least = away;
      nearest = each;
    }
  });
  return nearest;
}

std::optional<std::uint32_t> free_door(std::uint32_t node, const CrowdScene& scene) {
  const Pavements& pavements = scene.street.pavements;
  return nearest_free(
      pavements.doors, pavements.door_index, node, scene.street, [&](std::uint32_t door) {
        return std::ranges::none_of(scene.people,
                                    [&](const auto& each) { return each.door == door; }) &&
               std::ranges::find(scene.shut, door, &ShutDoor::door) == scene.shut.end();
      });
}

std::optional<std::uint32_t> free_spot(PedestrianRole role, std::uint32_t node,
                                       const CrowdScene& scene) {
  const Pavements& pavements = scene.street.pavements;
  return nearest_free(
      pavements.spots, pavements.spot_index, node, scene.street, [&](std::uint32_t spot) {
        const SpotKind kind = pavements.spots[spot].kind;
        const auto users = std::ranges::count(scene.people, std::optional(spot), &Pedestrian::spot);
        if (role == PedestrianRole::queuer) {
          return kind == SpotKind::bus_stop && users < scene.street.crowd.queue;
        }
        return users == 0 && (role == PedestrianRole::sitter
                                  ? kind == SpotKind::bench
                                  : kind == SpotKind::kiosk || kind == SpotKind::stall);
      });
}

/// At the rush hours to a door or out of one, and otherwise back and forth.
void plan_commute(Cast& cast, std::uint32_t node, const CrowdScene& scene, Random& random) {
  const Street& street = scene.street;
  Pedestrian& mind = cast.mind;
  const std::optional<std::uint32_t> goal = draw_goal(node, street.stroll.commute, street, random);
  if (!goal) {
    return;
  }
  const bool to_work = street.crowd.hours.to_work.hold(street.hour);
  const std::optional<std::uint32_t> door = free_door(to_work ? *goal : node, scene);
  const Door* found = door ? &street.pavements.doors[*door] : nullptr;
  const bool reachable =
      found != nullptr && street.node(found->node).component == street.node(node).component;
  if (reachable && to_work) {
    mind.commute = Commute::work;
    mind.door = door;
    mind.stops.push_back(found->node);
    return;
  }
  mind.stops.push_back(*goal);
  if (reachable && street.crowd.hours.from_work.hold(street.hour)) {
    mind.commute = Commute::home;
    mind.mode.current = PedestrianMode::return_;
    mind.course = {found->node, found->node};
    cast.place = {found->place.at, found->place.y, heading_of(found->outward)};
  } else {
    mind.stops.push_back(node);
  }
}

void plan_loop(Pedestrian& mind, std::uint32_t node, const Street& street, Random& random) {
  for (std::size_t corner = 1; corner < mind.stops.max_size(); ++corner) {
    if (const std::optional<std::uint32_t> goal =
            draw_goal(node, street.stroll.loop, street, random)) {
      mind.stops.push_back(*goal);
    }
  }
  if (!mind.stops.empty()) {
    mind.stops.push_back(node);
  }
}

/// Returns whether there is a door or a spot for it.
bool take_post(Cast& cast, std::uint32_t node, const CrowdScene& scene) {
  const Street& street = scene.street;
  Pedestrian& mind = cast.mind;
  if (mind.role == PedestrianRole::shopkeeper || mind.role == PedestrianRole::smoker) {
    mind.door = free_door(node, scene);
  } else {
    mind.spot = free_spot(mind.role, node, scene);
  }
  if (!mind.door && !mind.spot) {
    return false;
  }
  const std::uint32_t own =
      mind.door ? street.pavements.doors[*mind.door].node : street.pavements.spots[*mind.spot].node;
  mind.course = {own, own};
  mind.stops.push_back(own);
  mind.at_post = true;
  cast.place = post_of(mind, ahead_in_queue(mind, scene.people), street);
  if (mind.role == PedestrianRole::sitter) {
    cast.place = {street.node(own).place.at, street.node(own).place.y};
  }
  return true;
}

}  // namespace

bool CrowdScene::admits(Point3 place, bool shoulder_to_shoulder) const {
  const CrowdTuning& tuning = street.crowd;
  const float away = watchers ? nearest_distance(*watchers, place.at) : tuning.spawn_min.value;
  bool taken = away < tuning.spawn_min || away > max(tuning.spawn_max, tuning.spawn_min);
  street.sim().on_foot_near(
      bounds_around(place.at, tuning.elbow_room), [&](const Character& other) {
        taken = taken || (other.species == Species::person && !shoulder_to_shoulder &&
                          distance(other.foot->feet(), place) < tuning.elbow_room);
      });
  return !taken && street.sim().check(Species::person, place) == Refusal::none;
}

int ahead_in_queue(const Pedestrian& self, std::span<const Pedestrian> people) {
  return static_cast<int>(std::ranges::count_if(people, [&](const Pedestrian& each) {
    return each.spot == self.spot && (self.id == EntityId::none || each.id < self.id);
  }));
}

std::optional<std::uint32_t> draw_node(const CrowdScene& scene, Random& random) {
  const Street& street = scene.street;
  std::optional<std::uint32_t> node;
  if (scene.watchers) {
    const Vec2 watcher = (*scene.watchers)[random.below(scene.watchers->size())];
    node = street.pavements.nearest_node(
        {draw_around(watcher, street.crowd.spawn_min, street.crowd.spawn_max, random)},
        node_within);
  } else {
    node = static_cast<std::uint32_t>(random.below(street.pavements.nodes.size()));
  }
  const bool fits =
      node &&
      std::cmp_greater_equal(street.pavements.component_sizes[street.node(*node).component],
                             street.crowd.least_walk.value) &&
      scene.admits(street.node(*node).place);
  return fits ? node : std::nullopt;
}

std::optional<Cast> cast_as(PedestrianRole role, std::uint32_t node, const CrowdScene& scene,
                            Random& random) {
  const Point3 place = scene.street.node(node).place;
  Cast cast{{.role = role, .course = Course{node, node}}, {place.at, place.y}};
  switch (role) {
    case PedestrianRole::civilian:
    case PedestrianRole::dog_walker:
    case PedestrianRole::street_sweeper: return cast;
    case PedestrianRole::commuter: plan_commute(cast, node, scene, random); return cast;
    case PedestrianRole::jogger:
    case PedestrianRole::foot_officer:
      plan_loop(cast.mind, node, scene.street, random);
      return cast;
    default: return take_post(cast, node, scene) ? std::optional(cast) : std::nullopt;
  }
}

std::optional<Cast> draw_newcomer(const CrowdScene& scene, Random& random) {
  const Street& street = scene.street;
  if (street.pavements.nodes.empty()) {
    const Vec2 place = place_in_the_cross(street.crowd, random);
    const Cast cast{{.mode = {PedestrianMode::stand}}, {place}};
    return scene.admits({place}) ? std::optional(cast) : std::nullopt;
  }
  const std::optional<std::uint32_t> node = draw_node(scene, random);
  if (!node) {
    return std::nullopt;
  }
  const Vec2 here = street.node(*node).place.at;
  // A role that finds no free place makes way for an ordinary one.
  for (const RoleWeights& weights :
       {weights_at(here, street, random), ordinary_weights(here, street)}) {
    const std::size_t drawn = random.weighted(weights);
    const auto role = static_cast<PedestrianRole>(drawn);
    const std::optional<Cast> cast =
        drawn < weights.size() ? cast_as(role, *node, scene, random) : std::nullopt;
    if (cast &&
        scene.admits({cast->place.position, cast->place.y}, role == PedestrianRole::queuer)) {
      return cast;
    }
  }
  return std::nullopt;
}

}  // namespace lockstep
