#pragma once

// The street lattice and districts from which a town is generated.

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

/// A rectangle of blocks that share a theme.
struct TownDistrict {
  TownCell low;
  TownCell high;  ///< the first block beyond it
  const TownTheme* theme = nullptr;
  std::string_view name;
};

/// The skeleton of a town: an uneven lattice, warped and rotated, of which a rough oval is built
/// on. A river takes up one row of blocks. The two avenues cross at the origin.
class TownLattice {
 public:
  static constexpr int columns = 12;
  static constexpr int rows = 10;
  static constexpr int river_row = 3;
  static constexpr TownCell centre{6, 6};

  explicit TownLattice(Random& random);

  /// Returns the world position of lattice coordinates. The lattice continues evenly past the town.
  [[nodiscard]] Vec2 place(float column, float row) const;

  /// Returns the position of a junction, including its random offset.
  [[nodiscard]] Vec2 junction(TownCell cell) const;

  [[nodiscard]] bool is_built(TownCell block) const;
  [[nodiscard]] const TownTheme& theme(TownCell block) const;

  /// Returns the polygon through the junctions around a rectangle of blocks.
  [[nodiscard]] std::vector<Vec2> outline(TownCell low, TownCell high) const;

  std::vector<TownDistrict> districts;
  std::array<int, 2> bridges{};  ///< the columns of the two bridges besides the avenue's

 private:
  struct Wave {
    float height = 0.0F;  ///< m
    float rate = 0.0F;    ///< rad/m
    float phase = 0.0F;
  };

  void assign_districts(Random& random);
  void offset_junctions(Random& random);

  std::vector<float> eastings_;
  std::vector<float> northings_;
  std::array<Wave, 4> waves_;
  Vec2 north_;
  Vec2 origin_;
  std::array<std::array<int, 2>, rows> built_{};  ///< per row, the half-open range of built blocks
  std::array<std::array<Vec2, columns + 1>, rows + 1> offsets_{};
};

}  // namespace lockstep
