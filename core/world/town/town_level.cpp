#include "core/world/town/town_level.h"

#include <algorithm>

#include "core/world/town/town_context.h"

namespace lockstep {
namespace {

constexpr float claim_cell = 48.0F;        // m
constexpr float country_radius = 2500.0F;  // m

template <class Visit>
void for_each_claim_cell(const Box& box, Visit&& visit) {
  const auto cell = [](float metres) { return static_cast<int>(std::floor(metres / claim_cell)); };
  const Bounds bounds = bounds_of(box);
  for (int row = cell(bounds.low.z); row <= cell(bounds.high.z); ++row) {
    for (int column = cell(bounds.low.x); column <= cell(bounds.high.x); ++column) {
      visit(std::pair(row, column));
    }
  }
}

}  // namespace

void TownOccupancy::take(const Box& box) {
  for_each_claim_cell(box, [&](std::pair<int, int> cell) { cells_[cell].push_back(box); });
}

bool TownOccupancy::is_free(const Box& box) const {
  bool free = true;
  for_each_claim_cell(box, [&](std::pair<int, int> cell) {
    const auto found = free ? cells_.find(cell) : cells_.end();
    if (found != cells_.end()) {
      free = std::ranges::none_of(found->second,
                                  [&](const Box& other) { return overlap(box, other); });
    }
  });
  return free;
}

bool TownOccupancy::claim(const Box& box) {
  const bool free = is_free(box);
  if (free) {
    take(box);
  }
  return free;
}

Level expand_town(Level level) {
  if (!level.town) {
    return level;
  }
  if (level.name.empty()) {
    level.name = "Town " + std::to_string(*level.town);
  }
  TownContext town{level, Random::stream(*level.town, "town")};
  generate_streets(town);
  generate_grounds(town);
  generate_buildings(town);
  generate_furniture(town);
  generate_garages(town);
  for (const TownDistrict& district : town.lattice.districts) {
    level.districts.push_back({.name = std::string(district.name),
                               .outline = town.lattice.outline(district.low, district.high),
                               .pedestrians = district.theme->pedestrians});
  }
  level.districts.push_back({.name = std::string(country_theme.name),
                             .radius = country_radius,
                             .pedestrians = country_theme.pedestrians});
  return level;
}

}  // namespace lockstep
