#pragma once

#include "world.h"

struct Rts {
  static constexpr std::string_view name = "rts";
  static constexpr lockstep::TickRate tick_rate{kTickHz};
  using Input = TurnCommands;
  using Tuning = Balance;

  static World start(const Balance& b, uint64_t seed) { return {uint32_t(seed), b, 40}; }
  static void advance(World& w, const Input& turn) { w.tick(turn); }
  static Input play(const World& w) { return {{0, botThink(w, 0)}, {1, botThink(w, 1)}}; }

  static void observe(const World& w, lockstep::Observation& seen) {
    for (auto& [id, u] : w.units())
      seen.entities.push_back({.id = lockstep::EntityId(uint32_t(id)),
                               .form = lockstep::Form::character,
                               .kind = u->owner() ? "red" : "blue",
                               .position = {u->pos().x, u->pos().y},
                               .length = 1,
                               .width = 1,
                               .health = u->hp().toFloat()});
    seen.counters = {{"blue_lost", {}, double(w.players().at(0).unitsLost)},
                     {"red_lost", {}, double(w.players().at(1).unitsLost)}};
  }
};
