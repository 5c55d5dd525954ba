#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "core/base/box.h"

namespace lockstep {

/// A spatial hash of things that move, refilled every tick. It needs no bounds on the world.
class MovingGrid {
 public:
  /// Empties it, and makes room for about `expected` items.
  void reset(std::size_t expected) {
    heads_.assign(std::bit_ceil(4 * expected + 1), none);
    entries_.clear();
  }

  /// Whether it stays quick with that many items. What a query gives does not depend on it.
  [[nodiscard]] bool has_room_for(std::size_t items) const { return heads_.size() > 4 * items; }

  void insert(std::uint32_t item, const Bounds& bounds) {
    for_each_cell(bounds, [&](Cell cell) {
      std::uint32_t& head = heads_[slot_of(cell)];
      entries_.push_back({bounds, cell, item, head});
      head = static_cast<std::uint32_t>(entries_.size() - 1);
    });
  }

  /// Calls `visit(item)` once for each item whose bounds meet `area`, in a fixed order.
  template <class Visit>
  void query(const Bounds& area, Visit&& visit) const {
    for_each_cell(area, [&](Cell cell) {
      for (std::uint32_t next = heads_[slot_of(cell)]; next != none; next = entries_[next].next) {
        const Entry& entry = entries_[next];
        // An item lies in several cells: it counts in the first that the area shares with it.
        if (entry.cell == cell && overlap(entry.bounds, area) &&
            cell == cell_of({max(area.low.x, entry.bounds.low.x),
                             max(area.low.z, entry.bounds.low.z)})) {
          visit(entry.item);
        }
      }
    });
  }

 private:
  static constexpr std::uint32_t none = ~0U;

  struct Cell {
    std::uint32_t column;
    std::uint32_t row;

    friend bool operator==(Cell, Cell) = default;
  };

  struct Entry {
    Bounds bounds;
    Cell cell;
    std::uint32_t item;
    std::uint32_t next;
  };

  static Cell cell_of(Vec2 point) {
    const auto number = [](float metres) {
      constexpr float far = 1e6F;
      return static_cast<std::uint32_t>((clamp(metres, -far, far) + far) * (1.0F / 32.0F));
    };
    return {number(point.x), number(point.z)};
  }

  [[nodiscard]] std::size_t slot_of(Cell cell) const {
    return ((cell.column * 0x9E3779B1U + cell.row * 0x85EBCA77U) >> 8U) & (heads_.size() - 1);
  }

  template <class Visit>
  static void for_each_cell(const Bounds& bounds, Visit&& visit) {
    const Cell low = cell_of(bounds.low);
    const Cell high = cell_of(bounds.high);
    for (std::uint32_t row = low.row; row <= high.row; ++row) {
      for (std::uint32_t column = low.column; column <= high.column; ++column) {
        visit(Cell{column, row});
      }
    }
  }

  std::vector<std::uint32_t> heads_{none};
  std::vector<Entry> entries_;
};

}  // namespace lockstep
