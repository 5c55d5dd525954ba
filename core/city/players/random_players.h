#pragma once

#include <map>

#include "core/base/random.h"
#include "core/city/players/script.h"

namespace lockstep {

/// Plays a scenario's timed commands, and every player at random; a scenario without a player gets
/// one. Inputs are held for a while, as a person's are, and often aim at somebody nearby, because a
/// purely random walk seldom meets anybody.
class RandomPlayers final : public Script {
 public:
  RandomPlayers(const City& city, std::uint64_t seed);

  Bytes next_input(const Observation& seen) override;

 private:
  Input random_input(const Character& body);
  void steer_toward_goal(Input& input, const Character& body, Vec2 goal) const;
  std::optional<CityCommand> random_cheat(std::uint8_t player, const Observation& seen);
  [[nodiscard]] std::optional<Vec2> random_nearby_position(const Character& body,
                                                           const Observation& seen);
  bool one_in(std::size_t count) { return random_.below(count) == 0; }

  template <class Enum>
  Enum any() {
    return static_cast<Enum>(random_.below(names_of<Enum>.size()));
  }

  const City& city_;
  CityScript script_;
  Random random_;
  std::map<std::uint8_t, Tick> changes_at_;  ///< by player
};

}  // namespace lockstep
