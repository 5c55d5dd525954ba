#include "tools/city/import/roadside.h"

#include <algorithm>
#include <array>

namespace lockstep::osm {
namespace {

constexpr float on_the_road = 2.0F;             ///< m from the centre line
constexpr float max_signal_approach = 40.0F;    ///< m from a signal on to its junction
constexpr float max_signal_exit = 20.0F;        ///< m from a junction on to its far-side signal
constexpr float max_roadside_distance = 30.0F;  ///< m from the centre line

std::optional<LinkPoint> nearest_road(Vec2 place, float reach, const LinkGrid& grid) {
  const std::vector<LinkPoint> feet = grid.near(place, reach);
  const auto nearest = std::ranges::min_element(
      feet, {}, [&](const LinkPoint& foot) { return distance(foot.point.at, place); });
  return nearest == feet.end() ? std::nullopt : std::optional(*nearest);
}

struct Reached {
  OsmId junction = 0;
  float metres = 0.0F;
};

/// Follows the road from `link` through `start` to the first node where three or more links meet.
std::optional<Reached> junction_beyond(std::size_t link, Reached start, float reach,
                                       const Links& links, const Ends& ends) {
  while (start.metres <= reach) {
    const std::vector<std::size_t>& here = ends.at(start.junction);
    if (here.size() != 2) {
      return here.size() > 2 ? std::optional(start) : std::nullopt;
    }
    link = here[0] == link ? here[1] : here[0];
    start = {links[link].other_end(start.junction), start.metres + length_of(links[link].line)};
  }
  return std::nullopt;
}

std::optional<OsmId> junction_of_signal(const LinkPoint& foot, const Links& links,
                                        const Ends& ends) {
  const Link& link = links[foot.link];
  const float rest = length_of(link.line) - foot.point.along;
  const auto ahead = junction_beyond(foot.link, {link.to, rest}, max_signal_approach, links, ends);
  const auto behind =
      junction_beyond(foot.link, {link.from, foot.point.along},
                      link.one_way() ? max_signal_exit : max_signal_approach, links, ends);
  if (behind && (!ahead || behind->metres < ahead->metres)) {
    return behind->junction;
  }
  return ahead ? std::optional(ahead->junction) : std::nullopt;
}

bool is_bus_stop(const Tags& tags) {
  return tags["highway"] == "bus_stop" ||
         (tags["public_transport"] == "platform" && tags.has("bus"));
}

std::optional<SpotKind> spot_kind_of(const Tags& tags) {
  struct Tagged {
    std::string_view key;
    std::string_view value;
    SpotKind kind;
  };
  constexpr std::array<Tagged, 6> known{{{"amenity", "bench", SpotKind::bench},
                                         {"amenity", "waste_basket", SpotKind::bin},
                                         {"emergency", "fire_hydrant", SpotKind::hydrant},
                                         {"highway", "street_lamp", SpotKind::lamp},
                                         {"natural", "tree", SpotKind::tree},
                                         {"shop", "kiosk", SpotKind::kiosk}}};
  const auto* found =
      std::ranges::find_if(known, [&](const Tagged& each) { return tags[each.key] == each.value; });
  const bool unseen = tags.has("indoor") || tags["fire_hydrant:type"] == "underground";
  return found == known.end() || unseen ? std::nullopt : std::optional(found->kind);
}

}  // namespace

std::set<OsmId> signalled_junctions(const OsmMap& map, const Projection& project,
                                    const Links& links, ImportReport& report) {
  const LinkGrid grid(links);
  const Ends ends = ends_of(links);
  std::set<OsmId> junctions;
  for (const auto& [node, tags] : map.tagged_nodes) {
    if (tags["highway"] != "traffic_signals") {
      continue;
    }
    const std::optional<Vec2> place = project(node);
    const std::optional<LinkPoint> foot =
        place ? nearest_road(*place, on_the_road, grid) : std::nullopt;
    const std::optional<OsmId> junction =
        foot ? junction_of_signal(*foot, links, ends) : std::nullopt;
    if (!junction) {
      ++report.dropped.signals_away_from_junctions;
    } else if (!junctions.insert(*junction).second) {
      ++report.merged.signals_of_one_junction;
    }
  }
  return junctions;
}

std::vector<LevelBusStop> bus_stops_of(const OsmMap& map, const Projection& project,
                                       const Links& links, Dropped& dropped) {
  const LinkGrid grid(links);
  std::vector<LevelBusStop> stops;
  for (const auto& [node, tags] : map.tagged_nodes) {
    if (!is_bus_stop(tags)) {
      continue;
    }
    const std::optional<Vec2> place = project(node);
    if (place && nearest_road(*place, max_roadside_distance, grid)) {
      stops.push_back({std::string(tags["name"]), *place});
    } else {
      ++dropped.bus_stops_away_from_roads;
    }
  }
  return stops;
}

std::vector<LevelSpot> spots_of(const OsmMap& map, const Projection& project, const Links& links,
                                Dropped& dropped) {
  const LinkGrid grid(links);
  std::vector<LevelSpot> spots;
  for (const auto& [node, tags] : map.tagged_nodes) {
    const std::optional<SpotKind> kind = spot_kind_of(tags);
    if (!kind) {
      continue;
    }
    const std::optional<Vec2> place = project(node);
    if (place && nearest_road(*place, max_roadside_distance, grid)) {
      spots.push_back({*kind, *place});
    } else {
      ++dropped.spots_away_from_roads;
    }
  }
  return spots;
}

}  // namespace lockstep::osm
