#include "core/world/town/town_lattice.h"

#include <algorithm>

#include "core/base/trig.h"

namespace lockstep {
namespace {

constexpr float usual_block = 92.0F;    // m
constexpr float river_valley = 135.0F;  // m between the embankments

/// Per row, the number of built blocks on either side of the avenue.
constexpr std::array<int, TownLattice::rows> half_rows{3, 5, 6, 6, 6, 7, 7, 6, 5, 3};

float along_lattice(const std::vector<float>& lines, float index) {
  const float inside = clamp(index, 0.0F, static_cast<float>(lines.size() - 1));
  const std::size_t before = std::min(static_cast<std::size_t>(inside), lines.size() - 2);
  return lerp(lines[before], lines[before + 1], inside - static_cast<float>(before)) +
         (index - inside) * usual_block;
}

std::vector<float> uneven_lines(int blocks, int wide_one, Random& random) {
  std::vector<float> lines{0.0F};
  for (int block = 0; block < blocks; ++block) {
    const float width = usual_block * random.between(0.82F, 1.22F);
    lines.push_back(lines.back() + (block == wide_one ? river_valley : width));
  }
  return lines;
}

}  // namespace

TownLattice::TownLattice(Random& random)
    : eastings_(uneven_lines(columns, -1, random)),
      northings_(uneven_lines(rows, river_row, random)) {
  for (std::size_t index = 0; index < waves_.size(); ++index) {
    const bool slow = index < 2;
    waves_[index].height = slow ? random.between(35.0F, 60.0F) : random.between(7.0F, 13.0F);
    waves_[index].rate =
        1.0F / (slow ? random.between(230.0F, 330.0F) : random.between(95.0F, 130.0F));
    waves_[index].phase = random.between(-pi, pi);
  }
  north_ = direction_of(random.between(-pi, pi));
  origin_ = place(centre.column, centre.row);
  for (int row = 0; row < rows; ++row) {
    for (const int side : {0, 1}) {
      const int half =
          std::clamp(half_rows[row] + static_cast<int>(random.below(3)) - 1, 2, columns / 2);
      built_[row][side] = centre.column + (side == 0 ? -half : half);
    }
  }
  bridges[0] = 3 + static_cast<int>(random.below(2));
  bridges[1] = 8 + static_cast<int>(random.below(2));
  assign_districts(random);
  offset_junctions(random);
}

void TownLattice::assign_districts(Random& random) {
  const auto shuffled = [&](auto list) {
    for (std::size_t index = list.size() - 1; index > 0; --index) {
      std::swap(list[index], list[random.below(index + 1)]);
    }
    return list;
  };
  const auto inner = shuffled(std::array{&old_town_theme, &market_theme});
  const auto outer = shuffled(std::array{&campus_theme, &works_theme, &terraces_theme,
                                         &suburb_theme, &suburb_theme, &suburb_theme});
  const auto suburbs = shuffled(std::array<std::string_view, 6>{
      "Larkfield", "Oakhurst", "Fernhill", "Ashgrove", "Millbrook", "Heathside"});
  const std::array<int, 4> across{0, 4, 8, columns};
  const std::array<int, 4> up{0, river_row + 1, 8, rows};
  std::size_t next = 0;
  for (std::size_t band = 0; band < 3; ++band) {
    for (std::size_t part = 0; part < 3; ++part) {
      const TownTheme* central = part == 1 ? &downtown_theme : inner[part / 2];
      const TownTheme* theme = band == 1 ? central : outer[next++];
      districts.push_back({{across[part], up[band]},
                           {across[part + 1], up[band + 1]},
                           theme,
                           theme->name.empty() ? suburbs[next - 1] : theme->name});
    }
  }
}

void TownLattice::offset_junctions(Random& random) {
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const bool on_an_avenue = row == centre.row || column == centre.column;
      const float max_offset = on_an_avenue ? 0.0F : theme({column, row}).crooked;
      Vec2& offset = offsets_[row][column];
      offset.x = random.between(-max_offset, max_offset);
      offset.z = random.between(-max_offset, max_offset);
      // The corner of a block that juts out is cut off, which rounds the town's edge.
      int blocks = 0;
      Vec2 inward;
      for (const TownCell block :
           {TownCell{column, row}, {column - 1, row}, {column, row - 1}, {column - 1, row - 1}}) {
        if (is_built(block)) {
          ++blocks;
          inward =
              place(static_cast<float>(block.column) + 0.5F, static_cast<float>(block.row) + 0.5F) -
              place(static_cast<float>(column), static_cast<float>(row));
        }
      }
      if (blocks == 1 && row != river_row && row != river_row + 1) {
        offset = inward * 0.4F;
      }
    }
  }
}

Vec2 TownLattice::place(float column, float row) const {
  const Vec2 flat{along_lattice(eastings_, column), along_lattice(northings_, row)};
  const auto swell = [&](std::size_t index, float along) {
    return waves_[index].height * sine(along * waves_[index].rate + waves_[index].phase);
  };
  return right_of(north_) * (flat.x + swell(0, flat.z) + swell(2, flat.z)) +
         north_ * (flat.z + swell(1, flat.x) + swell(3, flat.x)) - origin_;
}

Vec2 TownLattice::junction(TownCell cell) const {
  return place(static_cast<float>(cell.column), static_cast<float>(cell.row)) +
         offsets_[cell.row][cell.column];
}

bool TownLattice::is_built(TownCell block) const {
  return block.row >= 0 && block.row < rows && block.row != river_row &&
         block.column >= built_[block.row][0] && block.column < built_[block.row][1];
}

const TownTheme& TownLattice::theme(TownCell block) const {
  const int column = std::min(block.column, columns - 1);
  const int row = std::min(block.row, rows - 1);
  return *std::ranges::find_if(districts, [&](const TownDistrict& district) {
            return column < district.high.column && row < district.high.row;
          })->theme;
}

std::vector<Vec2> TownLattice::outline(TownCell low, TownCell high) const {
  std::vector<Vec2> corners;
  TownCell cell = low;
  for (const TownCell to : {TownCell{high.column, low.row}, high, {low.column, high.row}, low}) {
    while (cell != to) {
      corners.push_back(junction(cell));
      cell.column += std::clamp(to.column - cell.column, -1, 1);
      cell.row += std::clamp(to.row - cell.row, -1, 1);
    }
  }
  return corners;
}

}  // namespace lockstep
