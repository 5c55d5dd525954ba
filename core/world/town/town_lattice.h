#pragma once

#include <array>
#include <vector>

#include "core/base/random.h"
#include "core/world/town/town_themes.h"

namespace lockstep {

/// A junction of the lattice, or the block to its north-east.
struct TownCell {
  int column = 0;
  int row = 0;

  friend constexpr bool operator==(TownCell, TownCell) = default;
};

struct TownDistrict {
  TownCell low;
  TownCell high;  ///< the first block beyond it
  const TownTheme* theme = nullptr;
  std::string_view name;
};

/// The skeleton of a town: an uneven lattice, bent and turned, of which a rough oval is built on.
/// A river takes one row of its blocks. The two avenues cross at the origin.
class TownLattice {
 public:
  static constexpr int columns = 12;
  static constexpr int rows = 10;
  static constexpr int river_row = 3;
  static constexpr TownCell centre{6, 6};

  explicit TownLattice(Random& random);

  /// The place of a point of the lattice, which goes on evenly past the town.
  [[nodiscard]] Vec2 place(float column, float row) const;

  /// Where a junction has strayed to.
  [[nodiscard]] Vec2 junction(TownCell cell) const;

  [[nodiscard]] bool is_built(TownCell block) const;
  [[nodiscard]] const TownTheme& theme(TownCell block) const;

  /// Through the junctions round a rectangle of blocks.
  [[nodiscard]] std::vector<Vec2> outline(TownCell low, TownCell high) const;

  std::vector<TownDistrict> quarters;
  std::array<int, 2> bridges{};  ///< the columns of the two besides the avenue's

 private:
  struct Wave {
    float height = 0.0F;  ///< m
    float rate = 0.0F;    ///< rad/m
    float phase = 0.0F;
  };

  void share_out_quarters(Random& random);
  void stray_junctions(Random& random);

  std::vector<float> eastings_;
  std::vector<float> northings_;
  std::array<Wave, 4> waves_;
  Vec2 north_;
  Vec2 origin_;
  std::array<std::array<int, 2>, rows> built_{};  ///< by row, its first block and the first beyond
  std::array<std::array<Vec2, columns + 1>, rows + 1> strays_{};
};

}  // namespace lockstep
