#pragma once

// What the steps that generate a town share.

#include <map>
#include <utility>
#include <vector>

#include "core/base/polyline.h"
#include "core/world/town/town_lattice.h"

namespace lockstep {

/// Buses serve main roads, which are wider; avenues have two lanes each way.
enum class StreetRank : std::uint8_t { side, main, avenue, country, track };

struct TownStreet {
  Polyline centre;
  float half_width = 0.0F;
  StreetRank rank{};
  const TownTheme* theme = nullptr;  ///< none on a bridge or a track, where nothing is built

  /// A place that far beyond the kerb on the right (1) or the left (-1), facing the street.
  [[nodiscard]] LinePoint beside(float along, float side, float beyond) const {
    const LinePoint point = centre.at(along);
    const Vec2 out = right_of(point.direction) * side;
    return {point.at + out * (half_width + beyond), -out, along};
  }
};

/// The ground that is taken already.
class TownOccupancy {
 public:
  void take(const Box& box);
  [[nodiscard]] bool is_free(const Box& box) const;

  /// Takes it if it is free.
  bool claim(const Box& box);

 private:
  std::map<std::pair<int, int>, std::vector<Box>> cells_;
};

struct TownContext {
  Level& level;
  Random random;
  TownLattice lattice{random};
  std::vector<TownStreet> streets{};
  TownOccupancy claims{};
  std::vector<LevelGround> commons{};  ///< the parks and squares, where no house is built

  bool chance(float share) { return random.uniform() < share; }
  float draw(Interval range) { return random.between(range.from, range.to); }
};

// The steps, in their order.
void generate_streets(TownContext& site);
void generate_grounds(TownContext& site);
void generate_buildings(TownContext& site);
void generate_furniture(TownContext& site);

}  // namespace lockstep
