#pragma once

#include "core/ai/alife/playbook.h"
#include "core/contract/game.h"

namespace lockstep {

/// The city, as the harness sees it.
class CityGame : public Game {
 public:
  /// A game of its own gives a playbook with more for its soldiers and monsters to do.
  explicit CityGame(Playbook playbook = standard_playbook()) : playbook_(std::move(playbook)) {}

  [[nodiscard]] std::string_view name() const override { return "city"; }
  [[nodiscard]] std::vector<TuningEntry> tuning(const TuningOverrides& overrides) const override;
  [[nodiscard]] Document read_setup(const Value& keys) const override;
  [[nodiscard]] Type setup_type() const override;
  [[nodiscard]] Type input_type() const override;
  [[nodiscard]] std::unique_ptr<Simulation> start(const RunSpec& spec) const override;
  [[nodiscard]] std::unique_ptr<Script> script(const Simulation& run) const override;
  [[nodiscard]] std::unique_ptr<Script> random_players(const Simulation& run,
                                                       std::uint64_t seed) const override;
  [[nodiscard]] std::unique_ptr<InvariantChecker> invariant_checker(
      const Simulation& run) const override;

 private:
  Playbook playbook_;
};

}  // namespace lockstep
