#pragma once

// The working state that the town generator's steps share.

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

  /// Returns a point `beyond` metres past the kerb on the right (1) or the left (-1), facing the
  /// street.
  [[nodiscard]] LinePoint beside(float along, float side, float beyond) const {
    const LinePoint point = centre.at(along);
    const Vec2 out = right_of(point.direction) * side;
    return {point.at + out * (half_width + beyond), -out, along};
  }
};

/// Tracks the ground that is already occupied.
class TownOccupancy {
 public:
  void take(const Box& box);
  [[nodiscard]] bool is_free(const Box& box) const;

  /// Occupies `box` if it is free, and returns whether it was.
  bool claim(const Box& box);

 private:
  std::map<std::pair<int, int>, std::vector<Box>> cells_;
};

struct TownContext {
  Level& level;
  Random random;
  TownLattice lattice{random};
  std::vector<TownStreet> streets{};
  TownOccupancy occupancy{};
  std::vector<LevelGround> commons{};  ///< the parks and squares, where no house is built

  bool chance(float share) { return random.uniform() < share; }
  float draw(Interval range) { return random.between(range.from, range.to); }
};

// The generator's steps, in the order that they run.
void generate_streets(TownContext& town);
void generate_grounds(TownContext& town);
void generate_buildings(TownContext& town);
void generate_furniture(TownContext& town);
void generate_garages(TownContext& town);

}  // namespace lockstep
