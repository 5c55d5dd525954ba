// Generates the town's street furniture: bus stops, lamps, trees, benches, stalls, props and spawn
// points.

#include <algorithm>

#include "core/base/trig.h"
#include "core/world/town/town_context.h"

namespace lockstep {
namespace {

constexpr std::size_t town_props = 32;
constexpr float clear_of_a_junction = 19.0F;  // m
constexpr float at_the_kerb = 0.65F;          // m beyond it
constexpr float behind_the_pavement = 4.0F;   // m beyond the kerb
constexpr float furniture_step = 11.0F;       // m

float degrees_of(Vec2 direction) { return heading_of(direction) / from_degrees(1.0F); }

void add_spot(TownContext& town, SpotKind kind, const LinePoint& place) {
  town.level.spots.push_back({kind, place.at, degrees_of(place.direction)});
}

const LevelGround* common_at(Vec2 place, const TownContext& town) {
  const auto found = std::ranges::find_if(town.commons, [&](const LevelGround& common) {
    return inside_outline(common.outline, place);
  });
  return found != town.commons.end() ? &*found : nullptr;
}

/// May add a bench, a bin, a kiosk, a stall or a tree behind the pavement.
void furnish_verge(const TownStreet& street, float along, float side, TownContext& town) {
  const LinePoint back = street.beside(along, side, behind_the_pavement);
  const LinePoint deeper = street.beside(along, side, behind_the_pavement + 1.7F);
  const LevelGround* common = common_at(deeper.at, town);
  const bool square = common != nullptr && common->kind == GroundKind::square;
  if (town.chance(common != nullptr ? 0.5F : 0.3F * street.theme->busy)) {
    const float counters = square ? 0.6F : 0.4F * street.theme->busy;
    if (town.chance(counters) && town.occupancy.claim({deeper.at, deeper.direction, 1.0F, 2.0F})) {
      add_spot(town, town.chance(0.5F) ? SpotKind::kiosk : SpotKind::stall, deeper);
    } else {
      add_spot(town, town.chance(0.8F) ? SpotKind::bench : SpotKind::bin, back);
    }
  } else if (town.chance(0.6F * street.theme->leafy) &&
             town.occupancy.claim({deeper.at, deeper.direction, 1.0F, 1.0F})) {
    add_spot(town, SpotKind::tree, deeper);
  }
}

void furnish_street(const TownStreet& street, TownContext& town) {
  const float length = street.centre.length();
  const int places = static_cast<int>((length - 2.0F * clear_of_a_junction) / furniture_step);
  for (int place = 0; place <= places; ++place) {
    const float along = 0.5F * (length + furniture_step * static_cast<float>(2 * place - places));
    const float side = place % 4 < 2 ? 1.0F : -1.0F;
    if (street.rank != StreetRank::country && (place % 2 == 0 || town.chance(0.2F))) {
      add_spot(town, place % 2 == 0 ? SpotKind::lamp : SpotKind::hydrant,
               street.beside(along, side, at_the_kerb));
    }
    furnish_verge(street, along, -1.0F, town);
    furnish_verge(street, along, 1.0F, town);
  }
}

/// Adds a stop each way in the middle of every third block of the roads that buses serve.
void add_bus_stops(TownContext& town) {
  std::map<std::string_view, int> blocks_by_name;
  for (std::size_t index = 0; index < town.streets.size(); ++index) {
    const TownStreet& street = town.streets[index];
    const std::string& name = town.level.roads[index].name;
    const bool served = street.rank == StreetRank::avenue || street.rank == StreetRank::main;
    if (served && street.theme != nullptr && blocks_by_name[name]++ % 3 == 2) {
      for (const float side : {-1.0F, 1.0F}) {
        const float onward = side * kerb_side(town.level.drive_on);
        town.level.bus_stops.push_back(
            {name, street.beside(0.5F * street.centre.length() + 5.0F * onward, side, 1.0F).at});
      }
    }
  }
}

/// Plants trees densely in parks, and sparsely in back gardens and between fields.
void plant_trees(TownContext& town) {
  constexpr int tries_per_block = 36;
  for (int row = -1; row <= TownLattice::rows + 1; ++row) {
    for (int column = -1; column <= TownLattice::columns; ++column) {
      const bool built = town.lattice.is_built({column, row});
      const float leafy = built ? 0.5F * town.lattice.theme({column, row}).leafy : 0.08F;
      for (int attempt = 0; attempt < tries_per_block; ++attempt) {
        const float across = static_cast<float>(column) + town.random.uniform();
        const Vec2 at = town.lattice.place(across, static_cast<float>(row) + town.random.uniform());
        const LevelGround* common = common_at(at, town);
        const float share =
            common == nullptr ? leafy : (common->kind == GroundKind::park ? 1.0F : 0.5F);
        if (town.chance(share) && town.occupancy.claim(Box{at}.grown(2.5F))) {
          town.level.spots.push_back({SpotKind::tree, at, 0.0F});
        }
      }
    }
  }
}

/// Places them along the streets nearest the centre, out of the way of cars and pedestrians.
void add_props_and_spawn_points(TownContext& town) {
  std::vector<const TownStreet*> central;
  for (const TownStreet& street : town.streets) {
    if (street.theme != nullptr) {
      central.push_back(&street);
    }
  }
  std::ranges::stable_sort(central, {}, [](const TownStreet* street) {
    return length_squared(street->centre.at(0.5F * street->centre.length()).at);
  });
  for (std::size_t index = 0; index < town_props; ++index) {
    const TownStreet& street = *central[index / 2];
    const float along = index % 2 == 0 ? 15.0F : street.centre.length() - 15.0F;
    const auto kind = static_cast<PropKind>(town.random.below(4));
    town.level.pieces.push_back(
        {kind, street.beside(along, index % 2 == 0 ? 1.0F : -1.0F, behind_the_pavement).at});
  }
  const float kerb = kerb_side(town.level.drive_on);
  // The police have none: from a fixed place they would not reach the outskirts in time.
  for (std::size_t index = 0; index < 4; ++index) {
    for (const auto& [role, rank] :
         {std::pair{SpawnRole::player, index}, {SpawnRole::guard, 6 + 3 * index}}) {
      const TownStreet& street = *central[rank];
      const float along = 0.35F * street.centre.length();
      town.level.spawn_points.push_back({role, street.beside(along, kerb, 2.2F).at,
                                         degrees_of(street.centre.at(along).direction)});
    }
  }
}

/// Removes the furniture that would block a door. `first` is the town's first
/// spot, after those of the level.
void clear_doors(TownContext& town, std::size_t first) {
  constexpr float doorway = 2.4F;  // m out from the middle of a wall
  TownOccupancy doors;
  for (const LevelBuilding& building : town.level.buildings) {
    Vec2 before = building.outline.back();
    for (const Vec2 corner : building.outline) {
      doors.take(
          {lerp(before, corner, 0.5F), normalized(corner - before), 0.8F * doorway, doorway});
      before = corner;
    }
  }
  const auto is_in_the_way = [&](const LevelSpot& spot) {
    return !doors.is_free(Box{spot.at}.grown(0.1F));
  };
  std::vector<LevelSpot>& spots = town.level.spots;
  spots.erase(std::remove_if(spots.begin() + static_cast<std::ptrdiff_t>(first), spots.end(),
                             is_in_the_way),
              spots.end());
}

}  // namespace

void generate_furniture(TownContext& town) {
  const std::size_t first_spot = town.level.spots.size();
  add_bus_stops(town);
  for (const TownStreet& street : town.streets) {
    if (street.theme != nullptr) {
      furnish_street(street, town);
    }
  }
  plant_trees(town);
  add_props_and_spawn_points(town);
  clear_doors(town, first_spot);
}

}  // namespace lockstep
