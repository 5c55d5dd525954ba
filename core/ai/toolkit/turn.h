#pragma once

// What passes between a director and whoever runs it.

#include <algorithm>
#include <span>
#include <vector>

#include "core/base/name.h"
#include "core/sim/commands.h"
#include "core/sim/input.h"

namespace lockstep {

/// Something that a director wants seen. It becomes an event of the observation.
struct Notice {
  Name type;
  EntityId subject{};
  EntityId other{};
  float value = 0.0F;
  Name detail;
};

struct PlayerBody {
  std::uint8_t number = 0;
  EntityId body{};
};

/// A director's part in one tick.
struct Turn {
  std::span<const Vec2> watchers;       ///< where the players and the viewers are
  std::span<const PlayerBody> players;  ///< in the order that they joined; none is indoors
  std::vector<BodyInput>& inputs;
  CommandQueue& commands;
  std::vector<Notice>& notices;

  /// None for a number that nobody has.
  [[nodiscard]] EntityId body_of(std::uint8_t number) const {
    const auto found = std::ranges::find(players, number, &PlayerBody::number);
    return found != players.end() ? found->body : EntityId::none;
  }
};

/// What a player would call a character, and the vehicle that it drives.
struct Label {
  Name kind;
  Name role;
  Name mode;
};

/// A number that a director puts on the screen. It becomes a counter of the observation.
struct Readout {
  Name name;
  EntityId owner{};
  double value = 0.0;
};

/// The one of `minds`, which are in the order of their ids, with that id; or null.
template <class Minds>
auto* find_by_id(Minds& minds, EntityId id) {
  const auto found = std::partition_point(minds.begin(), minds.end(),
                                          [&](const auto& each) { return each.id < id; });
  return found != minds.end() && found->id == id ? &*found : nullptr;
}

}  // namespace lockstep
