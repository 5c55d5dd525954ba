#pragma once

#include "core/contract/game.h"

namespace lockstep {

/// Stands for a game that is known only by its traces. It has the default metrics and no tuning,
/// and cannot be started.
class TracedGame final : public Game {
 public:
  explicit TracedGame(TickRate rate = {}) : Game(false), rate_(rate) {}

  [[nodiscard]] std::string_view name() const override { return "trace"; }
  [[nodiscard]] TickRate tick_rate() const override { return rate_; }
  [[nodiscard]] Type setup_type() const override { return {}; }
  [[nodiscard]] Type input_type() const override { return {TypeKind::dynamic}; }
  [[nodiscard]] Document read_setup(const Value& /*keys*/) const override { return {}; }

  [[nodiscard]] std::vector<TuningEntry> tuning(const TuningOverrides& overrides) const override {
    if (!overrides.empty()) {
      throw FieldError(overrides.begin()->first,
                       "a trace or a program has no tuning that Lockstep can set; a program takes "
                       "its numbers from `args` or `env`");
    }
    return {};
  }

  [[nodiscard]] std::unique_ptr<Simulation> start(const RunSpec& /*spec*/) const override {
    throw Error("this needs a game that takes inputs from Lockstep, and a program does not");
  }

 private:
  TickRate rate_;
};

}  // namespace lockstep
