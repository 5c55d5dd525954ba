#include "core/city/scenery/street_scenery.h"

#include "core/base/trig.h"
#include "core/world/fixtures/furniture.h"
#include "core/world/pavements/pavements.h"

namespace lockstep {
namespace {

constexpr float zebra_inset = 0.3F;  // m from the kerb

/// Adds a small object, drawn as a stroke across the direction that it faces.
void add_stroke(Scenery& scenery, Layer layer, Point3 place, Vec2 facing, float length,
                float width) {
  const Vec2 half = right_of(facing) * (0.5F * length);
  scenery.shapes.push_back({layer, {place.at - half, place.at + half}, width, place.y});
}

/// Adds a zebra crossing from kerb to kerb. A dirt track gets none.
void add_zebra(Scenery& scenery, const World& world, Point3 from, Point3 to, float width) {
  const Vec2 across = normalized(to.at - from.at);
  std::vector<Vec2> kerbs;
  for (const auto& [end, inward] : {std::pair{from.at, across}, {to.at, -across}}) {
    float to_kerb = float_max;
    world.track_index.query(bounds_of(from.at, to.at), [&, at = end](const TrackSegment& piece) {
      const Track& lane = world.tracks[piece.track];
      const Road& road = world.plan.roads[lane.road];
      if (!lane.is_turn && road.kind != RoadKind::dirt &&
          std::abs(dot(piece.start.direction, across)) < 0.7F) {
        to_kerb = min(to_kerb, distance(piece.nearest(at).at, at) - 0.5F * road.lane_width);
      }
    });
    if (to_kerb > 0.5F * distance(from.at, to.at)) {
      return;
    }
    kerbs.push_back(end + inward * (to_kerb + zebra_inset));
  }
  scenery.shapes.push_back({Layer::crossing, kerbs, width, from.y});
}

void add_spot(Scenery& scenery, SpotKind kind, const Solid& solid, std::size_t index) {
  constexpr float dot_length = 0.05F;  // m: its round ends make it a disc
  const auto add = [&](Layer layer, float length, float width) {
    add_stroke(scenery, layer, {solid.box.centre, solid.base}, solid.box.forward, length, width);
  };
  switch (kind) {
    case SpotKind::bench:
    case SpotKind::kiosk:
    case SpotKind::stall:
      add(kind == SpotKind::bench ? Layer::bench : Layer::counter, 2.0F * solid.box.half_width,
          2.0F * solid.box.half_length);
      break;
    case SpotKind::tree: add(Layer::tree, dot_length, 3.0F + static_cast<float>(index % 3)); break;
    case SpotKind::hydrant: add(Layer::hydrant, dot_length, 0.45F); break;
    default: add(Layer::post, dot_length, kind == SpotKind::bin ? 0.6F : 0.4F);
  }
}

/// Adds the parapets, the garages' floors, and the ladders and lifts.
void add_fixtures(Scenery& scenery, const World& world) {
  for (const Solid& parapet : world.parapets) {
    const Box& box = parapet.box;
    add_stroke(scenery, Layer::parapet, {box.centre, parapet.base}, right_of(box.forward),
               2.0F * box.half_length, 0.3F);
  }
  for (const LevelGarage& garage : world.level.garages) {
    add_stroke(scenery, Layer::garage, {garage.at}, {0.0F, 1.0F}, 0.05F, 2.0F * garage.radius);
  }
  for (const Climb& climb : world.climbs) {
    scenery.shapes.push_back({Layer::ladder,
                              {climb.low.at, climb.shaft + Vec2{0.0F, 0.05F}, climb.high.at},
                              climb.is_lift ? 1.6F : 0.7F,
                              climb.low.y});
  }
}

void add_zone_edge(Scenery& scenery, const Disc& zone) {
  constexpr int dashes = 24;
  const auto edge_at = [&](int dash, float share) {
    const float turn = (static_cast<float>(dash) + share) / dashes;
    return zone.centre + direction_of(2.0F * pi * turn) * zone.radius;
  };
  for (int dash = 0; dash < dashes; ++dash) {
    scenery.shapes.push_back({Layer::stop, {edge_at(dash, 0.0F), edge_at(dash, 0.6F)}, 0.3F});
  }
}

Layer layer_of(GroundKind kind) {
  switch (kind) {
    case GroundKind::park: return Layer::park;
    case GroundKind::field: return Layer::field;
    case GroundKind::square: return Layer::square;
    default: return Layer::water;
  }
}

}  // namespace

void add_street_scenery(Scenery& scenery, const World& world, const PavementTuning& tuning) {
  for (const LevelGround& ground : world.level.grounds) {
    scenery.shapes.push_back({layer_of(ground.kind), ground.outline});
  }
  for (const TrespassZone& zone : world.level.zones) {
    add_zone_edge(scenery, {zone.at, zone.radius});
  }
  for (const NoGoZone& zone : world.level.no_go) {
    add_zone_edge(scenery, {zone.at, zone.radius});
  }
  for (const SafeZone& zone : world.level.safe_zones) {
    add_zone_edge(scenery, {zone.at, zone.radius});
  }
  for (const CoverPoint& point : world.level.cover) {
    add_stroke(scenery, Layer::stop, {point.at, point.y}, direction_of(from_degrees(point.heading)),
               1.0F, 0.2F);
  }
  const Pavements pavements(world, tuning);
  for (std::uint32_t node = 0; node < pavements.nodes.size(); ++node) {
    for (const PavementLink& link : pavements.nodes[node].links) {
      if (link.crossing && node < link.to) {
        add_zebra(scenery, world, pavements.nodes[node].place, pavements.nodes[link.to].place,
                  tuning.crossing_width);
      }
    }
  }
  for (const Door& door : pavements.doors) {
    const Vec2 step = door.place.at - door.outward * (tuning.door_out - 0.2F);
    add_stroke(scenery, Layer::door, {step}, door.outward, 1.4F, 0.5F);
  }
  for (std::size_t index = 0; index < world.level.spots.size(); ++index) {
    const LevelSpot& spot = world.level.spots[index];
    add_spot(scenery, spot.kind, solid_of(spot, world), index);
  }
  add_fixtures(scenery, world);
}

}  // namespace lockstep
