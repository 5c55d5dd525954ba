#pragma once

// A small game that owns its world, for testing rings and rollbacks. Copying a herd saves it.

#include <unordered_map>
#include <unordered_set>

#include "core/contract/game_of.h"

namespace lockstep {

struct Sheep {
  float x = 0.0F;
  std::vector<std::uint8_t> wool{};
  LOCKSTEP_FIELDS(x, wool)
};

struct Herd {
  Tick frame = 0;
  std::unordered_map<std::uint32_t, Sheep> sheep;
  std::unordered_multiset<std::uint32_t> pens;
  LOCKSTEP_FIELDS(frame, sheep, pens)
};

struct HerdRules {
  static constexpr std::string_view name = "herd";
  static constexpr TickRate tick_rate{20};
  using Input = float;  ///< m that every sheep moves

  static Herd start(std::uint64_t seed) {
    Herd herd;
    for (std::uint32_t id = 1; id <= 20; ++id) {
      herd.sheep[id * 7 % 23] = {static_cast<float>(seed)};
      herd.pens.insert(id % 6);
    }
    return herd;
  }

  static void advance(Herd& herd, float step) {
    ++herd.frame;
    for (auto& [id, sheep] : herd.sheep) {
      sheep.x += step;
    }
  }

  static void observe(const Herd& herd, Observation& seen) {
    for (const auto& [id, sheep] : herd.sheep) {
      seen.entities.push_back(
          {.id = EntityId{id}, .kind = "sheep", .position = {sheep.x, 0.0F}, .speed = sheep.x});
    }
  }
};

struct CountedHerdRules : HerdRules {
  static Tick tick_of(const Herd& herd) { return herd.frame; }
};

/// Steps the herd and records it, until its frame is `last`.
void drive_herd(Herd& herd, auto& capture, Tick last, float step = 1.0F) {
  while (herd.frame < last) {
    HerdRules::advance(herd, step);
    capture.record(step);
  }
}

}  // namespace lockstep
