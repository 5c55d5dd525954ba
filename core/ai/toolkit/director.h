#pragma once

// The interface between the city and its AI systems. A director runs one population or one game
// rule, and owns all that belongs to it: state, commands, scenario keys, tuning and names.

#include <array>
#include <concepts>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/ai/toolkit/navigation/nav_context.h"
#include "core/ai/toolkit/observed_names.h"
#include "core/ai/toolkit/schedule/game_clock.h"
#include "core/ai/toolkit/shared_tuning.h"
#include "core/ai/toolkit/tick_context.h"
#include "core/base/type_list.h"

namespace lockstep {

struct Pavements;

/// The base of a director's `Setup` or `Tuning` that has no keys.
struct NoFields {
  static constexpr std::array<std::string_view, 0> field_names{};
  template <class Visit = detail::Tie>
  static constexpr decltype(auto) fields(Visit&& visit = {}) {
    return visit();
  }
};

/// After a step that removed an entity, the city drops its id from every director's state: a list
/// loses the item that is, or has, that `id`, and any other `EntityId` becomes `none`. This macro
/// exempts fields of the struct that it is in, which the director then looks after itself.
#define LOCKSTEP_KEEP_IDS(...) static constexpr auto kept_ids = LOCKSTEP_DETAIL_NAMES(__VA_ARGS__);

/// What the city provides to every director. It outlives them.
struct DirectorServices {
  const NavContext& nav;  ///< holds the simulation too
  const GameClock& clock;
  const SharedTuning& tuning;
  std::function<CivilStatus(EntityId)> status_of;  ///< of any character, whoever runs it
  /// Returns the ticks for which a light stays red: 0 if it is not red, and nothing if it flashes.
  std::function<std::optional<Tick>(std::uint32_t light)> red_time_left;
  std::function<const Pavements&()> pavements;  ///< they are built on first use
  std::uint64_t seed = 0;
};

/// Reports that an entity breaks an invariant. `what` completes a sentence about the entity.
using ReportViolation = std::function<void(const char* rule, EntityId id, const std::string& what)>;

/// Checks a director's invariants at each tick of a sweep. It is outside the simulation, so it may
/// keep timers of its own.
using InvariantCheck = std::function<void(const ReportViolation& report)>;

/// The hooks that the city calls on a director. `IsDirector` lists the static ones.
class Director {
 public:
  virtual ~Director() = default;

  /// Runs before the simulation's step: writes the inputs of its NPCs and queues commands.
  virtual void decide(const TickContext& tick) = 0;

  /// Runs after the step, once the ids of removed entities have been dropped from the state.
  virtual void post_step() {}

  /// Throws `Error` if state that was restored from a snapshot could not have come from a run.
  virtual void check_restored() = 0;

  /// Returns the label of a character that this director runs, and nothing for any other.
  [[nodiscard]] virtual std::optional<EntityLabel> describe(EntityId body) const = 0;

  /// Appends its counters for the observation.
  virtual void add_counters(std::vector<HudCounter>& /*counters*/) const {}

  /// Returns whether the observation should show the time of day on its account.
  [[nodiscard]] virtual bool shows_clock() const { return false; }

  /// Runs on a `reset` command, which removes everything but the players.
  virtual void on_reset() {}

  /// Runs a tick after `on_reset`, just before the scenario's entities are spawned again.
  virtual void on_restart() {}

  [[nodiscard]] virtual InvariantCheck make_invariant_check() const { return {}; }

  /// Further arguments of its constructor: other directors, or another director's `Tuning`.
  using Needs = TypeList<>;

  /// Checks one of its commands in a scenario against the scenario's other keys. Throws
  /// `FieldError`. A director that hides this does so for all of its commands.
  static void check_in_setup(const auto& /*command*/, const auto& /*setup*/,
                             const std::string& /*path*/) {}
};

namespace detail {

template <class T, class Command>
concept Executes = requires(T& director, const Command& command, const TickContext& tick) {
  { director.execute(command, tick) } -> std::same_as<Name>;
};

template <class T, class... Commands>
constexpr bool executes_all(TypeList<Commands...> /*commands*/) {
  return (Executes<T, Commands> && ...);
}

/// Stands in for the visitor of `for_each_section`.
struct IgnoreSections {
  void operator()(const char* /*name*/, const auto& /*state*/) const {}
};

}  // namespace detail

/// What the city needs of a class in its list of directors. Its constructor takes the
/// `DirectorServices`, its `Setup`, its `Tuning` and then its `Needs`, which all outlive it.
///
/// - `system_name`: its name in `replay --profile` and in the report of a divergence.
/// - `Setup`: its scenario keys. A key that is a list of commands is run at tick 0.
/// - `Tuning`: its tuning groups.
/// - `Commands`: a `TypeList` of structs, each with a `tag` and a field list.
/// - `execute`: runs a command. Returns why it refuses, or an empty name.
/// - `for_each_section`: calls `visit(name, state)` for each section of its state.
/// - `for_each_transient`, if it has one: the same for what another director reads within a tick.
/// - `check_setup`: throws `FieldError` for a bad key. Commands in lists are checked for it.
/// - `add_names`: adds every name that it can put in an observation.
///
/// A command may have `check(path)`, which throws `FieldError` for a bad value, and
/// `error_key(refusal)`, which names the key to point at if it is refused at tick 0. A director may
/// have `prepare(command, tick)`, which sees each such command of the scenario at tick 0.
template <class T>
concept IsDirector =
    std::derived_from<T, Director> && !std::is_abstract_v<T> && HasFields<typename T::Setup> &&
    HasFields<typename T::Tuning> && detail::executes_all<T>(typename T::Commands{}) &&
    requires(T & director, const typename T::Setup& setup, ObservedNames& names) {
  std::string_view{T::system_name};
  T::for_each_section(director, detail::IgnoreSections{});
  T::check_setup(setup);
  T::add_names(names, setup);
};

}  // namespace lockstep
