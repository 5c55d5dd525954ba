// Generates the town's garages: bays beside its streets, each with three walls and a driveway.

#include <algorithm>

#include "core/base/disc.h"
#include "core/base/trig.h"
#include "core/world/town/town_context.h"

namespace lockstep {
namespace {

constexpr std::size_t town_garages = 6;
constexpr float garage_spacing = 220.0F;     // m
constexpr float garage_half_size = 5.0F;     // m, inside its walls
constexpr float garage_setback = 7.0F;       // m from the kerb to its open front
constexpr float garage_margin = 2.0F;        // m of free ground around it
constexpr float garage_wall = 0.4F;          // m thick
constexpr float garage_height = 4.0F;        // m
constexpr float garage_site_step = 4.0F;     // m along a street
constexpr float garage_from_corner = 24.0F;  // m

/// Returns the free plots that face a street, nearest the centre first.
std::vector<Box> garage_sites(const TownContext& town) {
  std::vector<Box> sites;
  for (const TownStreet& street : town.streets) {
    const float room = street.centre.length() - 2.0F * garage_from_corner;
    const int places = street.theme != nullptr ? static_cast<int>(room / garage_site_step) : 0;
    for (int place = 0; place < 2 * places; ++place) {
      const int steps = place / 2;
      const LinePoint middle =
          street.beside(garage_from_corner + static_cast<float>(steps) * garage_site_step,
                        place % 2 == 0 ? 1.0F : -1.0F, garage_setback + garage_half_size);
      const Box site = Box{middle.at, middle.direction}.grown(garage_half_size);
      if (town.occupancy.is_free(site.grown(garage_margin))) {
        sites.push_back(site);
      }
    }
  }
  std::ranges::stable_sort(sites, {}, [](const Box& site) { return length_squared(site.centre); });
  return sites;
}

/// Returns whether nothing stands on a site or on its driveway.
bool is_unfurnished(const Box& site, const Level& level) {
  const float reach = garage_half_size + garage_setback + garage_margin;
  const Box ground = box_along(from_local(site, {0.0F, -garage_half_size - garage_margin}),
                               from_local(site, {0.0F, reach}), garage_half_size + garage_margin);
  const auto is_on_it = [&](const auto& each) { return contains(ground, each.at); };
  return std::ranges::none_of(level.spots, is_on_it) &&
         std::ranges::none_of(level.bus_stops, is_on_it) &&
         std::ranges::none_of(level.pieces, is_on_it);
}

void add_garage(const Box& site, Level& level) {
  const float heading = heading_of(site.forward) / from_degrees(1.0F);
  const float out = garage_half_size + 0.5F * garage_wall;
  const float span = 2.0F * (garage_half_size + garage_wall);
  for (const float side : {-out, out}) {
    level.structures.push_back({StructureKind::block, from_local(site, {side, 0.0F}), heading, span,
                                garage_wall, 0.0F, garage_height});
  }
  level.structures.push_back({StructureKind::block, from_local(site, {0.0F, -out}), heading,
                              garage_wall, span, 0.0F, garage_height});
  level.garages.push_back({site.centre});
}

}  // namespace

void generate_garages(TownContext& town) {
  std::vector<Vec2> built;
  for (const Box& site : garage_sites(town)) {
    const auto is_near = [&](Vec2 other) { return within(other, site.centre, garage_spacing); };
    if (built.size() < town_garages && std::ranges::none_of(built, is_near) &&
        is_unfurnished(site, town.level)) {
      add_garage(site, town.level);
      built.push_back(site.centre);
    }
  }
}

}  // namespace lockstep
