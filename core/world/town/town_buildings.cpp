// Generates what lies between the town's roads: the river, parks, squares, fields and buildings.

#include <algorithm>

#include "core/base/disc.h"
#include "core/base/trig.h"
#include "core/world/town/town_context.h"

namespace lockstep {
namespace {

constexpr std::size_t town_buildings = 900;
constexpr int country_margin = 3;  // blocks of countryside round the lattice

void add_river(TownContext& town) {
  constexpr int steps_per_block = 4;
  const float phase = town.random.between(-pi, pi);
  std::vector<Vec2> near_bank;
  std::vector<Vec2> far_bank;
  for (int step = -country_margin * steps_per_block;
       step <= (TownLattice::columns + country_margin) * steps_per_block; ++step) {
    const float column = static_cast<float>(step) / steps_per_block;
    const float row = TownLattice::river_row + 0.5F + 0.07F * sine(1.5F * column + phase);
    const float half = 0.15F + 0.025F * sine(0.9F * column - phase);
    near_bank.push_back(town.lattice.place(column, row - half));
    far_bank.push_back(town.lattice.place(column, row + half));
    town.occupancy.take(box_along(near_bank.back(), far_bank.back(), 12.0F).grown(2.0F));
  }
  near_bank.insert(near_bank.end(), far_bank.rbegin(), far_bank.rend());
  // The whole valley is a park, with the water drawn over it.
  const LevelGround valley{GroundKind::park, town.lattice.outline({2, TownLattice::river_row},
                                                                  {TownLattice::columns - 2,
                                                                   TownLattice::river_row + 1})};
  town.commons.push_back(valley);
  town.level.grounds.push_back({GroundKind::water, near_bank});
}

void add_fountain(Vec2 centre, TownContext& town) {
  constexpr int sides = 12;
  constexpr float radius = 7.0F;  // m
  LevelGround basin{GroundKind::water};
  for (int side = 0; side < sides; ++side) {
    basin.outline.push_back(centre +
                            direction_of(2.0F * pi * static_cast<float>(side) / sides) * radius);
  }
  town.level.grounds.push_back(basin);
  town.occupancy.take(Box{centre}.grown(2.0F * radius));
}

/// Adds a square and a park by the avenues, a market square, and a park in most other districts.
void add_commons(TownContext& town) {
  const auto add = [&](GroundKind kind, TownCell block) {
    town.commons.push_back({kind, town.lattice.outline(block, {block.column + 1, block.row + 1})});
  };
  add(GroundKind::square, TownLattice::centre);
  add_fountain(
      town.lattice.place(TownLattice::centre.column + 0.5F, TownLattice::centre.row + 0.5F), town);
  add(GroundKind::park, {TownLattice::centre.column - 2, TownLattice::centre.row - 1});
  for (const TownDistrict& district : town.lattice.districts) {
    std::vector<TownCell> blocks;
    for (int row = district.low.row; row < district.high.row; ++row) {
      for (int column = district.low.column; column < district.high.column; ++column) {
        if (town.lattice.is_built({column, row})) {
          blocks.push_back({column, row});
        }
      }
    }
    if (district.theme == &downtown_theme) {  // it is paved from wall to wall
      town.level.grounds.push_back(
          {GroundKind::square, town.lattice.outline(district.low, district.high)});
    }
    if (blocks.size() > 5 && district.theme != &downtown_theme && district.theme != &works_theme) {
      add(district.theme == &market_theme ? GroundKind::square : GroundKind::park,
          blocks[town.random.below(blocks.size())]);
    }
  }
}

/// Adds fields on the blocks outside the town that no road crosses. Some are split in two.
void add_fields(TownContext& town) {
  for (int row = -1; row < TownLattice::rows + country_margin; ++row) {
    for (int column = -country_margin; column < TownLattice::columns + country_margin; ++column) {
      const Vec2 low{static_cast<float>(column), static_cast<float>(row)};
      if (town.lattice.is_built({column, row}) || row == TownLattice::river_row ||
          !within(low, {5.5F, 5.5F}, 8.8F) || town.chance(0.3F)) {
        continue;
      }
      const float cut = town.chance(0.5F) ? town.random.between(0.35F, 0.65F) : 1.0F;
      for (const Interval strip : {Interval{0.03F, cut - 0.03F}, {cut + 0.03F, 0.97F}}) {
        const auto at = [&](float x, float z) { return town.lattice.place(low.x + x, low.z + z); };
        const std::vector<Vec2> corners{at(strip.from, 0.03F), at(strip.to, 0.03F),
                                        at(strip.to, 0.97F), at(strip.from, 0.97F)};
        const Box box =
            box_along(lerp(corners[0], corners[1], 0.5F), lerp(corners[2], corners[3], 0.5F),
                      0.5F * distance(corners[0], corners[1]));
        if (!strip.empty() && town.occupancy.claim(box.grown(-4.0F))) {
          town.level.grounds.push_back({GroundKind::field, corners});
        }
      }
    }
  }
}

/// Returns a building that fills `plot` and faces its `forward`. Some lose a corner at the back.
LevelBuilding building_on(const Box& plot, float height, TownContext& town) {
  const float wide = town.chance(0.5F) ? plot.half_width : -plot.half_width;
  const float deep = plot.half_length;
  std::vector<Vec2> corners{{-wide, -deep}, {-wide, deep}, {wide, deep}};
  if (town.chance(0.45F)) {
    const float x = wide * town.random.between(-0.2F, 0.3F);
    const float z = deep * town.random.between(-0.5F, 0.0F);
    corners.insert(corners.end(), {{wide, z}, {x, z}, {x, -deep}});
  } else {
    corners.push_back({wide, -deep});
  }
  for (Vec2& corner : corners) {
    corner = from_local(plot, corner);
  }
  return {corners, height};
}

/// Lines one side of a street with buildings. Where a plot is occupied, it tries the theme's
/// smallest size, and then moves on a little.
void build_along(const TownStreet& street, float side, TownContext& town,
                 std::vector<LevelBuilding>& built) {
  const TownTheme& theme = *street.theme;
  float along = street.rank == StreetRank::country ? 0.5F * town.draw(theme.gap) : 8.0F;
  while (along + theme.frontage.from < street.centre.length()) {
    const float frontage = town.draw(theme.frontage);
    const float depth = town.draw(theme.depth);
    const float setback = theme.setback * town.random.between(1.0F, 1.15F);
    float step = 1.5F;
    for (const Vec2 size : {Vec2{frontage, depth}, {theme.frontage.from, theme.depth.from}}) {
      const LinePoint middle = street.beside(along + 0.5F * size.x, side, setback + 0.5F * size.z);
      const Box plot{middle.at, middle.direction, 0.5F * size.z, 0.5F * size.x};
      const bool on_a_common = std::ranges::any_of(town.commons, [&](const LevelGround& common) {
        return inside_outline(common.outline, plot.centre);
      });
      if (!on_a_common && town.occupancy.is_free(plot.grown(min(0.5F * theme.gap.from, 3.0F)))) {
        town.occupancy.take(plot);
        const float height = town.draw(theme.height);
        built.push_back(building_on(plot, height, town));
        step = size.x + town.draw(theme.gap);
        break;
      }
    }
    along += step;
  }
}

/// Adds a house, a barn and a shed around the yard at the end of a dirt track.
void build_farm(const TownStreet& track, TownContext& town) {
  const Box yard{track.centre.back().at, track.centre.back().direction, 18.0F, 18.0F};
  for (const Box& local :
       {Box{{0, 27}, {0, -1}, 6, 9}, {{-30, 2}, {1, 0}, 9, 16}, {{26, 4}, {-1, 0}, 5, 7}}) {
    const Box plot{from_local(yard, local.centre), from_local(yard, local.forward) - yard.centre,
                   local.half_length, local.half_width};
    town.occupancy.take(plot);
    town.level.buildings.push_back(building_on(plot, 7.0F, town));
  }
  town.occupancy.take(yard);
}

}  // namespace

void generate_grounds(TownContext& town) {
  add_commons(town);
  add_river(town);
  town.level.grounds.insert(town.level.grounds.end(), town.commons.begin(), town.commons.end());
}

void generate_buildings(TownContext& town) {
  std::vector<LevelBuilding> built;
  // The more important streets go first, and so get the corner plots.
  for (const StreetRank rank : {StreetRank::track, StreetRank::avenue, StreetRank::main,
                                StreetRank::side, StreetRank::country}) {
    for (const TownStreet& street : town.streets) {
      if (street.rank == rank && rank == StreetRank::track) {
        build_farm(street, town);
      } else if (street.rank == rank && street.theme != nullptr) {
        build_along(street, -1.0F, town, built);
        build_along(street, 1.0F, town, built);
      }
    }
  }
  // Draw two buildings and remove the one farther out, so that the town thins toward its edge.
  while (built.size() > town_buildings) {
    const std::size_t a = town.random.below(built.size());
    const std::size_t b = town.random.below(built.size());
    const bool farther = length_squared(built[a].outline[0]) > length_squared(built[b].outline[0]);
    built.erase(built.begin() + static_cast<std::ptrdiff_t>(farther ? a : b));
  }
  town.level.buildings.insert(town.level.buildings.end(), built.begin(), built.end());
  add_fields(town);
}

}  // namespace lockstep
