#pragma once

#include "core/ai/alife/playbook.h"
#include "core/ai/toolkit/observed_names.h"
#include "core/city/built_level.h"
#include "core/contract/game.h"
#include "core/contract/vocabulary.h"

namespace lockstep {

/// The city as a `Game`: all that the harness knows of it.
class CityGame : public Game, public HasVocabulary {
 public:
  /// `playbook` is what soldiers and monsters can do. A game may add to the standard one.
  explicit CityGame(alife::Playbook playbook = alife::standard_playbook());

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

  [[nodiscard]] std::optional<Bytes> upgrade_input(const Type& layout,
                                                   ByteView input) const override;
  [[nodiscard]] std::vector<TimedEntry> timed_entries(const Document& setup) const override;
  void declare_metrics(MetricTable& table) const override;
  [[nodiscard]] Vocabulary vocabulary() const override;
  [[nodiscard]] std::vector<std::string> roles_in(const Document& setup) const override;

 protected:
  /// Builds the level of a run. A program overrides it to share one between its runs.
  [[nodiscard]] virtual std::unique_ptr<BuiltLevel> build_level(const Level& level,
                                                                const SharedTuning& tuning) const;

 private:
  alife::Playbook playbook_;
  ObservedNames names_;  ///< of a city with an empty setup
};

}  // namespace lockstep
