#pragma once

#include <functional>
#include <vector>

#include "core/ai/alife/alife.h"
#include "core/ai/bots/bots.h"
#include "core/ai/chasers/chasers.h"
#include "core/ai/crowd/crowd.h"
#include "core/ai/police/police.h"
#include "core/ai/roles/roles.h"
#include "core/ai/roster/roster.h"
#include "core/ai/stealth/stealth.h"
#include "core/ai/traffic/traffic.h"
#include "core/city/setup.h"
#include "core/city/stop_lines.h"
#include "core/city/tuning.h"
#include "core/contract/game.h"

namespace lockstep {

/// One run of the city: it owns the systems and calls them in order. The rules are theirs.
class City final : public Simulation {
 public:
  /// `setup` has passed `check_setup`. Throws `FieldError` for a player or a vehicle that cannot be
  /// where it says. `input_type` is that of the recording whose bytes it is to step by.
  City(CitySetup setup, const CityTuning& tuning, std::uint64_t seed,
       Playbook playbook = standard_playbook(), std::optional<Type> input_type = {});

  void step(ByteView input) override;
  void step(const TickInput& input);
  void declare_state(Sections& sections) override;
  void restored() override;
  void observe(Observation& observation) const override;
  [[nodiscard]] Scenery scenery() const override;

  [[nodiscard]] const CitySetup& setup() const { return setup_; }
  [[nodiscard]] const CityTuning& tuning() const { return tuning_; }
  [[nodiscard]] const Sim& sim() const { return sim_; }
  [[nodiscard]] const Roster& roster() const { return roster_; }
  [[nodiscard]] const Traffic& traffic() const { return traffic_; }

  [[nodiscard]] const SignalBox& lights() const { return lights_; }

  /// An id that is held somewhere in the state.
  struct Reference {
    std::string_view section;
    std::string_view field;
    EntityId id{};
  };
  void for_each_reference(const std::function<void(const Reference&)>& visit) const;

  // All that the simulation got in the last step.
  [[nodiscard]] std::span<const BodyInput> last_inputs() const { return inputs_; }
  [[nodiscard]] std::span<const SimCommand> last_commands() const { return commands_.commands(); }

 private:
  template <class Self, class Visit>
  static void for_each_section(Self& self, Visit&& visit);

  // Commands from outside. Each returns why it refuses, or no name at all.
  Name execute(const CityCommand& command);
  void carry_out_or_refuse(const CityCommand& command);
  Name obey(const Spawn& command);
  Name obey(const SpawnDummy& command);
  Name obey(const Remove& command);
  Name obey(const ChangeHealth& command);
  Name obey(const SetOffBlast& command);
  Name obey(const ResetLevel& command);
  Name obey(const SetTraffic& command);
  Name obey(const SwitchSignal& command);
  Name obey(const SetClock& command);

  /// Calls `visit(command, path)` for all that the scenario starts with, but for the players.
  void for_each_start(
      const std::function<void(const CityCommand&, const std::string&)>& visit) const;
  void start_with(const CityCommand& command, const std::string& path);
  void populate();
  /// The tick after a reset, when the old is out of the way and the players are back.
  void set_up_anew();
  void put_out_pieces();
  /// Spares the first chases in a town the survey of their ground. It changes no result.
  void survey_ahead();

  void begin_turn();
  [[nodiscard]] TickContext tick_context() {
    return {watchers_, players_, inputs_, commands_, ai_events_};
  }
  void decide();
  void settle();

  void report_events();
  void report_crossings();
  /// Of a character, or of the vehicle that it drives.
  [[nodiscard]] EntityLabel describe(EntityId id) const;
  void observe_vehicles(Observation& observation) const;
  void observe_people(Observation& observation) const;
  void observe_objects(Observation& observation) const;

  CitySetup setup_;
  CityTuning tuning_;
  Type input_type_;
  World world_;

  Sim sim_;
  MovementTuning movement_tuning_;
  Planner planner_;
  NavContext nav_;
  GameClock clock_;
  Roster roster_;
  SignalBox lights_;
  Traffic traffic_;
  Chasers chasers_;
  Crowd crowd_;
  Roles roles_;
  Stealth stealth_;
  Bots bots_;
  Police police_;
  Alife alife_;
  EntityId after_players_{};   ///< the first id of what else the scenario starts with
  std::vector<Event> events_;  ///< of the last step, as a player would name them

  // Scratch of one tick.
  LineJudge judge_;
  CommandQueue commands_;
  std::vector<BodyInput> inputs_;
  std::vector<Vec2> watchers_;
  std::vector<PlayerBody> players_;
  std::vector<AiEvent> ai_events_;
  mutable std::vector<HudCounter> readouts_;
  mutable std::vector<ObservedEntity> newcomers_;
};

}  // namespace lockstep
