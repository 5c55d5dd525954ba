#pragma once

// What passes between a director and whoever runs it.

#include <algorithm>
#include <span>
#include <vector>

#include "core/ai/toolkit/view_tuning.h"
#include "core/base/name.h"
#include "core/sim/commands.h"
#include "core/sim/input.h"
#include "core/sim/sim.h"

namespace lockstep {

/// Something that a director wants seen. It becomes an event of the observation.
struct AiEvent {
  Name type;
  EntityId subject{};
  EntityId other{};
  float value = 0.0F;
  Name detail;
  LOCKSTEP_FIELDS(type, subject, other, value, detail)
};

struct PlayerBody {
  std::uint8_t number = 0;
  EntityId body{};
  std::optional<float> aim{};  ///< rad, while it aims
};

/// A director's part in one tick.
struct TickContext {
  std::span<const Vec2> watchers;       ///< where the players and the viewers are
  std::span<const PlayerBody> players;  ///< in the order that they joined; none is indoors
  std::vector<BodyInput>& inputs;
  CommandQueue& commands;
  std::vector<AiEvent>& ai_events;
  const ViewTuning& view;

  /// None for a number that nobody has.
  [[nodiscard]] EntityId body_of(std::uint8_t number) const {
    const auto found = std::ranges::find(players, number, &PlayerBody::number);
    return found != players.end() ? found->body : EntityId::none;
  }
};

/// The kinds that more than one file names.
namespace kind {
inline constexpr Name actor = "actor";
inline constexpr Name dummy = "dummy";
inline constexpr Name pedestrian = "pedestrian";
inline constexpr Name traffic = "traffic";
}  // namespace kind

/// What a character is to the police. A bystander witnesses crimes, and harming one is a crime.
enum class CivilStatus : std::uint8_t { none, bystander, foot_officer };

/// What a player would call a character, and the vehicle that it drives. The names are for the
/// observation only: a scenario chooses some of them, so no rule may depend on one.
struct EntityLabel {
  Name kind;
  Name role;
  Name mode;
  CivilStatus status = CivilStatus::none;
};

/// A number that a director puts on the screen. It becomes a counter of the observation.
struct HudCounter {
  Name name;
  EntityId owner{};
  double value = 0.0;
};

// GCOVR_EXCL_START: refuses a damaged snapshot
/// For restored state: whether `minds` are in the order of their ids, and each has a body and
/// `is_valid`.
template <class Mind, class IsValid>
bool are_valid(const std::vector<Mind>& minds, const Sim& sim, IsValid&& is_valid) {
  return is_sorted_by_id(minds) && std::ranges::all_of(minds, [&](const Mind& each) {
           return sim.character(each.id) != nullptr && is_valid(each);
         });
}

template <class Mind>
bool are_valid(const std::vector<Mind>& minds, const Sim& sim) {
  return are_valid(minds, sim, [](const Mind& /*each*/) { return true; });
}
// GCOVR_EXCL_STOP

}  // namespace lockstep
