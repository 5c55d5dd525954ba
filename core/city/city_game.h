#pragma once

#include "core/contract/game.h"

namespace lockstep {

/// The city, as the harness sees it.
class CityGame final : public Game {
 public:
  [[nodiscard]] std::string_view name() const override { return "city"; }
  [[nodiscard]] std::vector<TuningEntry> tuning(const TuningOverrides& overrides) const override;
  [[nodiscard]] Document read_setup(const Value& keys) const override;
  [[nodiscard]] Type setup_type() const override;
  [[nodiscard]] Type input_type() const override;
  [[nodiscard]] std::unique_ptr<Simulation> start(const RunSpec& spec) const override;
  [[nodiscard]] std::unique_ptr<Script> script(const Simulation& run) const override;
};

}  // namespace lockstep
