#pragma once

// The police: crimes, wanted levels, and the units that respond.

#include "core/ai/police/commands.h"
#include "core/ai/police/context.h"
#include "core/ai/toolkit/director.h"

namespace lockstep::police {

/// The director of the police: it tracks each player's wanted level, and dispatches and runs the
/// units.
class PoliceDirector final : public Director {
 public:
  static constexpr std::string_view system_name = "police";
  using Setup = police::Setup;
  using Tuning = police::Tuning;
  using Commands = TypeList<SetWanted>;
  using Needs = TypeList<chasers::Tuning>;

  static void for_each_section(auto& self, auto&& visit) { visit("ai.police", self.state); }
  static void check_setup(const Setup& setup);
  static void check_in_setup(const SetWanted& command, const Setup& setup, const std::string& path);
  static void add_names(ObservedNames& names, const Setup& setup);

  PoliceDirector(const DirectorServices& services, const Setup& setup, const Tuning& tuning,
                 const chasers::Tuning& chaser_tuning);

  Name execute(const SetWanted& command, const TickContext& tick);

  void decide(const TickContext& tick) override;
  void on_reset() override;
  void check_restored() override;
  [[nodiscard]] std::optional<EntityLabel> describe(EntityId body) const override;
  void add_counters(std::vector<HudCounter>& counters) const override;

  std::optional<PoliceState> state;  ///< empty if the police are off

 private:
  /// Brings the suspects in line with the players, and lists the officers.
  PoliceContext make_context(const TickContext& tick);

  const DirectorServices& services_;
  const NavContext& nav_;
  const Tuning& tuning_;
  const chasers::Tuning& chaser_tuning_;
  std::uint8_t max_stars_;
  std::vector<Disc> safe_zones_;
  std::vector<EntityId> officer_ids_;  ///< rebuilt every tick
};

}  // namespace lockstep::police
