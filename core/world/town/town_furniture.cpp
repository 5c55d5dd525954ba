// The town's small things: bus stops, lamps, trees, benches, stalls, loose pieces and spawn points.

#include <algorithm>

#include "core/base/trig.h"
#include "core/world/town/town_context.h"

namespace lockstep {
namespace {

constexpr std::size_t town_pieces = 32;
constexpr float clear_of_a_junction = 19.0F;  // m
constexpr float at_the_kerb = 0.65F;          // m beyond it
constexpr float behind_the_pavement = 4.0F;   // m beyond the kerb
constexpr float furniture_step = 11.0F;       // m

float degrees_of(Vec2 direction) { return heading_of(direction) / from_degrees(1.0F); }

void add_spot(TownContext& site, SpotKind kind, const LinePoint& place) {
  site.level.spots.push_back({kind, place.at, degrees_of(place.direction)});
}

const LevelGround* common_at(Vec2 place, const TownContext& site) {
  const auto found = std::ranges::find_if(site.commons, [&](const LevelGround& common) {
    return inside_outline(common.outline, place);
  });
  return found != site.commons.end() ? &*found : nullptr;
}

/// Behind the pavement: a bench or a counter, or else perhaps a tree.
void furnish_verge(const TownStreet& street, float along, float side, TownContext& site) {
  const LinePoint back = street.beside(along, side, behind_the_pavement);
  const LinePoint deeper = street.beside(along, side, behind_the_pavement + 1.7F);
  const LevelGround* common = common_at(deeper.at, site);
  const bool square = common != nullptr && common->kind == GroundKind::square;
  if (site.chance(common != nullptr ? 0.5F : 0.3F * street.theme->busy)) {
    const float counters = square ? 0.6F : 0.4F * street.theme->busy;
    if (site.chance(counters) && site.claims.claim({deeper.at, deeper.direction, 1.0F, 2.0F})) {
      add_spot(site, site.chance(0.5F) ? SpotKind::kiosk : SpotKind::stall, deeper);
    } else {
      add_spot(site, site.chance(0.8F) ? SpotKind::bench : SpotKind::bin, back);
    }
  } else if (site.chance(0.6F * street.theme->leafy) &&
             site.claims.claim({deeper.at, deeper.direction, 1.0F, 1.0F})) {
    add_spot(site, SpotKind::tree, deeper);
  }
}

void furnish_street(const TownStreet& street, TownContext& site) {
  const float length = street.centre.length();
  const int places = static_cast<int>((length - 2.0F * clear_of_a_junction) / furniture_step);
  for (int place = 0; place <= places; ++place) {
    const float along = 0.5F * (length + furniture_step * static_cast<float>(2 * place - places));
    const float side = place % 4 < 2 ? 1.0F : -1.0F;
    if (street.rank != StreetRank::country && (place % 2 == 0 || site.chance(0.2F))) {
      add_spot(site, place % 2 == 0 ? SpotKind::lamp : SpotKind::hydrant,
               street.beside(along, side, at_the_kerb));
    }
    furnish_verge(street, along, -1.0F, site);
    furnish_verge(street, along, 1.0F, site);
  }
}

/// A stop each way, at the middle of every third block of the roads that buses serve.
void add_bus_stops(TownContext& site) {
  std::map<std::string_view, int> blocks_by_name;
  for (std::size_t index = 0; index < site.streets.size(); ++index) {
    const TownStreet& street = site.streets[index];
    const std::string& name = site.level.roads[index].name;
    const bool served = street.rank == StreetRank::avenue || street.rank == StreetRank::main;
    if (served && street.theme != nullptr && blocks_by_name[name]++ % 3 == 2) {
      for (const float side : {-1.0F, 1.0F}) {
        const float onward = side * kerb_side(site.level.drive_on);
        site.level.bus_stops.push_back(
            {name, street.beside(0.5F * street.centre.length() + 5.0F * onward, side, 1.0F).at});
      }
    }
  }
}

/// Thick in the parks, and here and there in back gardens and between the fields.
void plant_trees(TownContext& site) {
  constexpr int tries_a_block = 36;
  for (int row = -1; row <= TownLattice::rows + 1; ++row) {
    for (int column = -1; column <= TownLattice::columns; ++column) {
      const bool built = site.lattice.is_built({column, row});
      const float leafy = built ? 0.5F * site.lattice.theme({column, row}).leafy : 0.08F;
      for (int attempt = 0; attempt < tries_a_block; ++attempt) {
        const float across = static_cast<float>(column) + site.random.uniform();
        const Vec2 at = site.lattice.place(across, static_cast<float>(row) + site.random.uniform());
        const LevelGround* common = common_at(at, site);
        const float share =
            common == nullptr ? leafy : (common->kind == GroundKind::park ? 1.0F : 0.5F);
        if (site.chance(share) && site.claims.claim(Box{at}.grown(2.5F))) {
          site.level.spots.push_back({SpotKind::tree, at, 0.0F});
        }
      }
    }
  }
}

/// Along the streets nearest the centre, out of the way of cars and walkers.
void add_pieces_and_spawn_points(TownContext& site) {
  std::vector<const TownStreet*> central;
  for (const TownStreet& street : site.streets) {
    if (street.theme != nullptr) {
      central.push_back(&street);
    }
  }
  std::ranges::stable_sort(central, {}, [](const TownStreet* street) {
    return length_squared(street->centre.at(0.5F * street->centre.length()).at);
  });
  for (std::size_t index = 0; index < town_pieces; ++index) {
    const TownStreet& street = *central[index / 2];
    const float along = index % 2 == 0 ? 15.0F : street.centre.length() - 15.0F;
    const auto kind = static_cast<PropKind>(site.random.below(4));
    site.level.pieces.push_back(
        {kind, street.beside(along, index % 2 == 0 ? 1.0F : -1.0F, behind_the_pavement).at});
  }
  const float kerb = kerb_side(site.level.drive_on);
  // The police have none: from a fixed place they would not reach the outskirts in time.
  for (std::size_t index = 0; index < 4; ++index) {
    for (const auto& [role, rank] :
         {std::pair{SpawnRole::player, index}, {SpawnRole::guard, 6 + 3 * index}}) {
      const TownStreet& street = *central[rank];
      const float along = 0.35F * street.centre.length();
      site.level.spawn_points.push_back({role, street.beside(along, kerb, 2.2F).at,
                                         degrees_of(street.centre.at(along).direction)});
    }
  }
}

}  // namespace

void generate_furniture(TownContext& site) {
  add_bus_stops(site);
  for (const TownStreet& street : site.streets) {
    if (street.theme != nullptr) {
      furnish_street(street, site);
    }
  }
  plant_trees(site);
  add_pieces_and_spawn_points(site);
}

}  // namespace lockstep
