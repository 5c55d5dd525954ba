#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/city/built_level.h"
#include "core/city/entity_names.h"
#include "core/city/setup.h"
#include "core/city/stop_lines.h"
#include "core/city/tuning.h"
#include "core/contract/game.h"

namespace lockstep {

/// One run of the city. It owns the simulation and the directors, and calls them in order; the game
/// rules are theirs.
///
/// It knows two directors by name: the roster, through which the players' inputs come, and the
/// traffic, whose lights and cars it observes directly.
class City final : public Simulation {
 public:
  /// `setup` has passed `check_setup`. `input_type` is the layout of the bytes that `step` gets, if
  /// they come from a recording. Throws `FieldError` if something cannot start where `setup` says.
  /// Without a `level`, it builds that of `setup`.
  City(CitySetup setup, const CityTuning& tuning, std::uint64_t seed,
       std::optional<Type> input_type = {}, std::unique_ptr<BuiltLevel> level = nullptr);
  ~City() override;

  void step(ByteView input) override;
  void step(const TickInput& input);
  void declare_state(Sections& sections) override;
  void restored() override;
  void observe(Observation& observation) const override;
  [[nodiscard]] Scenery scenery() const override;
  void explain(EntityId entity, std::vector<Explanation>& lines) const override;

  /// Returns every name that can appear in an observation of a city with this setup.
  static ObservedNames observed_names(const CitySetup& setup);

  [[nodiscard]] const CitySetup& setup() const { return setup_; }
  [[nodiscard]] const CityTuning& tuning() const { return tuning_; }
  [[nodiscard]] const Sim& sim() const { return sim_; }
  [[nodiscard]] const EntityNames& names() const { return names_; }
  [[nodiscard]] const roster::Roster& roster() const { return director<roster::Roster>(); }
  [[nodiscard]] const traffic::TrafficDirector& traffic() const {
    return director<traffic::TrafficDirector>();
  }

  template <class T>
  [[nodiscard]] const T& director() const {
    return *std::get<std::optional<T>>(directors_);
  }

  /// In the order that they run.
  [[nodiscard]] std::span<const Director* const> directors() const { return tick_order_; }

  /// An entity id that is held somewhere in the state.
  struct Reference {
    std::string_view section;
    std::string_view field;
    EntityId id{};
  };
  void for_each_reference(const std::function<void(const Reference&)>& visit) const;

  // Everything that the simulation was given in the last step.
  [[nodiscard]] std::span<const BodyInput> last_inputs() const { return inputs_; }
  [[nodiscard]] std::span<const SimCommand> last_commands() const { return commands_.commands(); }

 private:
  template <class T>
  [[nodiscard]] T& director() {
    return *std::get<std::optional<T>>(directors_);
  }

  // city.cpp
  void begin_tick();
  [[nodiscard]] TickContext tick_context() {
    return {watchers_, players_, inputs_, commands_, ai_events_, tuning_.view};
  }

  // city_start.cpp
  /// Returns what a director `Needs`: some tuning, or another director, constructed on demand.
  template <class T>
  T& provide();
  void construct_directors();
  void populate();
  void execute_at_start(const CityCommand& command, const std::string& path);
  void prepare_directors();
  /// Spawns the scenario's entities again. It runs a tick after a reset, once the old are gone.
  void restart();
  void spawn_props();

  // city_commands.cpp. `execute` and `execute_own` return why they refuse, or an empty name.
  Name execute(CityCommand command);
  void execute_or_report(const CityCommand& command);
  /// Gives `name` to what the queued commands spawn, from the one at `first`.
  void name_spawned(const Name& name, std::size_t first);
  Name execute_own(const SpawnDummy& command);
  Name execute_own(const Remove& command);
  Name execute_own(const ChangeHealth& command);
  Name execute_own(const TriggerBlast& command);
  Name execute_own(const ResetLevel& command);
  Name execute_own(const SetClock& command);

  // city_state.cpp
  template <class Self, class Visit>
  static void for_each_director_section(Self& self, Visit&& visit);
  template <class Self, class Visit>
  static void for_each_section(Self& self, Visit&& visit);
  void drop_stale_ids();

  // city_events.cpp
  void report_events();
  void report_crossings();
  /// Returns the label of a character, or of the driver of a vehicle.
  [[nodiscard]] EntityLabel describe(EntityId id) const;

  // city_observation.cpp
  void observe_vehicles(Observation& observation) const;
  void observe_people(Observation& observation) const;
  void observe_objects(Observation& observation) const;

  CitySetup setup_;
  CityTuning tuning_;
  Type input_type_;
  std::unique_ptr<BuiltLevel> level_;
  const World& world_;
  Sim sim_;
  MovementTuning movement_tuning_;
  Planner planner_;
  NavContext nav_;
  GameClock clock_;
  DirectorServices services_;
  AllDirectors::Storage directors_;
  std::array<Director*, AllDirectors::names.size()> tick_order_{};
  std::array<const Director*, AllDirectors::names.size()> observation_order_{};
  EntityId after_players_{};  ///< the first id that is given out after the players' at tick 0
  EntityNames names_;
  std::vector<Event> events_;  ///< of the last step, as the observation shows them

  // Scratch of one tick.
  StopLineDetector stop_lines_;
  CommandQueue commands_;
  std::vector<BodyInput> inputs_;
  std::vector<Vec2> watchers_;
  std::vector<PlayerBody> players_;
  std::vector<AiEvent> ai_events_;
  mutable std::vector<HudCounter> counters_;
  mutable std::vector<ObservedEntity> merge_scratch_;
};

}  // namespace lockstep
