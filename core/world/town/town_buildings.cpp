// What lies between the town's roads: the river, parks, squares, fields and buildings.

#include <algorithm>

#include "core/base/disc.h"
#include "core/base/trig.h"
#include "core/world/town/town_context.h"

namespace lockstep {
namespace {

constexpr std::size_t town_buildings = 900;
constexpr int country_margin = 3;  // blocks of countryside round the lattice

void add_river(TownContext& site) {
  constexpr int steps_a_block = 4;
  const float phase = site.random.between(-pi, pi);
  std::vector<Vec2> near_bank;
  std::vector<Vec2> far_bank;
  for (int step = -country_margin * steps_a_block;
       step <= (TownLattice::columns + country_margin) * steps_a_block; ++step) {
    const float column = static_cast<float>(step) / steps_a_block;
    const float row = TownLattice::river_row + 0.5F + 0.07F * sine(1.5F * column + phase);
    const float half = 0.15F + 0.025F * sine(0.9F * column - phase);
    near_bank.push_back(site.lattice.place(column, row - half));
    far_bank.push_back(site.lattice.place(column, row + half));
    site.claims.take(box_along(near_bank.back(), far_bank.back(), 12.0F).grown(2.0F));
  }
  near_bank.insert(near_bank.end(), far_bank.rbegin(), far_bank.rend());
  // The whole valley is a park, with the water drawn over it.
  const LevelGround valley{GroundKind::park, site.lattice.outline({2, TownLattice::river_row},
                                                                  {TownLattice::columns - 2,
                                                                   TownLattice::river_row + 1})};
  site.commons.push_back(valley);
  site.level.grounds.push_back({GroundKind::water, near_bank});
}

void add_fountain(Vec2 centre, TownContext& site) {
  constexpr int sides = 12;
  constexpr float radius = 7.0F;  // m
  LevelGround basin{GroundKind::water};
  for (int side = 0; side < sides; ++side) {
    basin.outline.push_back(centre +
                            direction_of(2.0F * pi * static_cast<float>(side) / sides) * radius);
  }
  site.level.grounds.push_back(basin);
  site.claims.take(Box{centre}.grown(2.0F * radius));
}

/// A square and a park by the avenues, a market square, and a park in most other quarters.
void add_commons(TownContext& site) {
  const auto add = [&](GroundKind kind, TownCell block) {
    site.commons.push_back({kind, site.lattice.outline(block, {block.column + 1, block.row + 1})});
  };
  add(GroundKind::square, TownLattice::centre);
  add_fountain(
      site.lattice.place(TownLattice::centre.column + 0.5F, TownLattice::centre.row + 0.5F), site);
  add(GroundKind::park, {TownLattice::centre.column - 2, TownLattice::centre.row - 1});
  for (const TownDistrict& quarter : site.lattice.quarters) {
    std::vector<TownCell> blocks;
    for (int row = quarter.low.row; row < quarter.high.row; ++row) {
      for (int column = quarter.low.column; column < quarter.high.column; ++column) {
        if (site.lattice.is_built({column, row})) {
          blocks.push_back({column, row});
        }
      }
    }
    if (quarter.theme == &downtown_theme) {  // it is paved from wall to wall
      site.level.grounds.push_back(
          {GroundKind::square, site.lattice.outline(quarter.low, quarter.high)});
    }
    if (blocks.size() > 5 && quarter.theme != &downtown_theme && quarter.theme != &works_theme) {
      add(quarter.theme == &market_theme ? GroundKind::square : GroundKind::park,
          blocks[site.random.below(blocks.size())]);
    }
  }
}

/// On blocks outside the town that no road crosses. Some are cut in two.
void add_fields(TownContext& site) {
  for (int row = -1; row < TownLattice::rows + country_margin; ++row) {
    for (int column = -country_margin; column < TownLattice::columns + country_margin; ++column) {
      const Vec2 low{static_cast<float>(column), static_cast<float>(row)};
      if (site.lattice.is_built({column, row}) || row == TownLattice::river_row ||
          !within(low, {5.5F, 5.5F}, 8.8F) || site.chance(0.3F)) {
        continue;
      }
      const float cut = site.chance(0.5F) ? site.random.between(0.35F, 0.65F) : 1.0F;
      for (const Interval strip : {Interval{0.03F, cut - 0.03F}, {cut + 0.03F, 0.97F}}) {
        const auto at = [&](float x, float z) { return site.lattice.place(low.x + x, low.z + z); };
        const std::vector<Vec2> corners{at(strip.from, 0.03F), at(strip.to, 0.03F),
                                        at(strip.to, 0.97F), at(strip.from, 0.97F)};
        const Box box =
            box_along(lerp(corners[0], corners[1], 0.5F), lerp(corners[2], corners[3], 0.5F),
                      0.5F * distance(corners[0], corners[1]));
        if (!strip.empty() && site.claims.claim(box.grown(-4.0F))) {
          site.level.grounds.push_back({GroundKind::field, corners});
        }
      }
    }
  }
}

/// A box whose `forward` is its front. Some lose a corner at the back.
LevelBuilding building_on(const Box& plot, float height, TownContext& site) {
  const float wide = site.chance(0.5F) ? plot.half_width : -plot.half_width;
  const float deep = plot.half_length;
  std::vector<Vec2> corners{{-wide, -deep}, {-wide, deep}, {wide, deep}};
  if (site.chance(0.45F)) {
    const float x = wide * site.random.between(-0.2F, 0.3F);
    const float z = deep * site.random.between(-0.5F, 0.0F);
    corners.insert(corners.end(), {{wide, z}, {x, z}, {x, -deep}});
  } else {
    corners.push_back({wide, -deep});
  }
  for (Vec2& corner : corners) {
    corner = from_local(plot, corner);
  }
  return {corners, height};
}

/// Where a plot is taken it tries the theme's smallest, and then a little farther on.
void build_along(const TownStreet& street, float side, TownContext& site,
                 std::vector<LevelBuilding>& built) {
  const TownTheme& theme = *street.theme;
  float along = street.rank == StreetRank::country ? 0.5F * site.draw(theme.gap) : 8.0F;
  while (along + theme.frontage.from < street.centre.length()) {
    const float frontage = site.draw(theme.frontage);
    const float depth = site.draw(theme.depth);
    const float setback = theme.setback * site.random.between(1.0F, 1.15F);
    float step = 1.5F;
    for (const Vec2 size : {Vec2{frontage, depth}, {theme.frontage.from, theme.depth.from}}) {
      const LinePoint middle = street.beside(along + 0.5F * size.x, side, setback + 0.5F * size.z);
      const Box plot{middle.at, middle.direction, 0.5F * size.z, 0.5F * size.x};
      const bool on_a_common = std::ranges::any_of(site.commons, [&](const LevelGround& common) {
        return inside_outline(common.outline, plot.centre);
      });
      if (!on_a_common && site.claims.is_free(plot.grown(min(0.5F * theme.gap.from, 3.0F)))) {
        site.claims.take(plot);
        const float height = site.draw(theme.height);
        built.push_back(building_on(plot, height, site));
        step = size.x + site.draw(theme.gap);
        break;
      }
    }
    along += step;
  }
}

/// A house, a barn and a shed round the yard at a track's end.
void build_farm(const TownStreet& track, TownContext& site) {
  const Box yard{track.centre.back().at, track.centre.back().direction, 18.0F, 18.0F};
  for (const Box& local :
       {Box{{0, 27}, {0, -1}, 6, 9}, {{-30, 2}, {1, 0}, 9, 16}, {{26, 4}, {-1, 0}, 5, 7}}) {
    const Box plot{from_local(yard, local.centre), from_local(yard, local.forward) - yard.centre,
                   local.half_length, local.half_width};
    site.claims.take(plot);
    site.level.buildings.push_back(building_on(plot, 7.0F, site));
  }
  site.claims.take(yard);
}

}  // namespace

void generate_grounds(TownContext& site) {
  add_commons(site);
  add_river(site);
  site.level.grounds.insert(site.level.grounds.end(), site.commons.begin(), site.commons.end());
}

void generate_buildings(TownContext& site) {
  std::vector<LevelBuilding> built;
  // The greater streets go first, and so get the corner plots.
  for (const StreetRank rank : {StreetRank::track, StreetRank::avenue, StreetRank::main,
                                StreetRank::side, StreetRank::country}) {
    for (const TownStreet& street : site.streets) {
      if (street.rank == rank && rank == StreetRank::track) {
        build_farm(street, site);
      } else if (street.rank == rank && street.theme != nullptr) {
        build_along(street, -1.0F, site, built);
        build_along(street, 1.0F, site, built);
      }
    }
  }
  // Of two plots drawn, the one farther out stays empty, so the town thins toward its edge.
  while (built.size() > town_buildings) {
    const std::size_t a = site.random.below(built.size());
    const std::size_t b = site.random.below(built.size());
    const bool farther = length_squared(built[a].outline[0]) > length_squared(built[b].outline[0]);
    built.erase(built.begin() + static_cast<std::ptrdiff_t>(farther ? a : b));
  }
  site.level.buildings.insert(site.level.buildings.end(), built.begin(), built.end());
  add_fields(site);
}

}  // namespace lockstep
