#pragma once

// Lets `GameOf` take two kinds of rules: a class derived from `Simulation`, and a struct of static
// functions on a world that the game already has.

#include <algorithm>
#include <tuple>

#include "core/base/random.h"
#include "core/base/tick.h"
#include "core/contract/game.h"

namespace lockstep::detail {

/// A layout's record needs a field.
struct NoSetup {
  std::monostate no_setup;
  LOCKSTEP_FIELDS(no_setup)
};

struct NoTuning {};

template <class Rules>
struct SetupIn : std::type_identity<NoSetup> {};
template <class Rules>
requires requires { typename Rules::Setup; }
struct SetupIn<Rules> : std::type_identity<typename Rules::Setup> {};

template <class Rules>
struct TuningIn : std::type_identity<NoTuning> {};
template <class Rules>
requires requires { typename Rules::Tuning; }
struct TuningIn<Rules> : std::type_identity<typename Rules::Tuning> {};

template <class Rules>
using SetupOf = typename SetupIn<Rules>::type;
template <class Rules>
using TuningOf = typename TuningIn<Rules>::type;

/// Calls `start(setup, tuning, seed)`, without the arguments that the game does not have.
template <class Start, class Setup, class Tuning>
decltype(auto) start_with(Start start, [[maybe_unused]] Setup&& setup,
                          [[maybe_unused]] Tuning&& tuning, std::uint64_t seed) {
  constexpr bool has_setup = !std::same_as<std::remove_cvref_t<Setup>, NoSetup>;
  constexpr bool has_tuning = !std::same_as<std::remove_cvref_t<Tuning>, NoTuning>;
  if constexpr (has_setup && has_tuning) {
    return start(std::forward<Setup>(setup), std::forward<Tuning>(tuning), seed);
  } else if constexpr (has_setup) {
    return start(std::forward<Setup>(setup), seed);
  } else if constexpr (has_tuning) {
    return start(std::forward<Tuning>(tuning), seed);
  } else {
    return start(seed);
  }
}

template <class Rules>
auto start_world(const SetupOf<Rules>& setup, const TuningOf<Rules>& tuning, std::uint64_t seed) {
  return start_with([](const auto&... given) { return Rules::start(given...); }, setup, tuning,
                    seed);
}

template <class Started>
struct WorldIn : std::type_identity<Started> {
  static Started& in(Started& world) { return world; }
};
template <class World>
struct WorldIn<std::unique_ptr<World>> : std::type_identity<World> {
  static World& in(std::unique_ptr<World>& world) { return *world; }
};

/// What `Rules::start` returns: the world, or a `std::unique_ptr` to it.
template <class Rules>
using StartedBy = decltype(start_world<Rules>(std::declval<SetupOf<Rules>>(),
                                              std::declval<TuningOf<Rules>>(), 0));

template <class Rules>
using WorldOf = typename WorldIn<StartedBy<Rules>>::type;

template <class Item>
void sort_by_id(std::vector<Item>& items) {
  if (!std::ranges::is_sorted(items, {}, &Item::id)) {
    std::ranges::stable_sort(items, {}, &Item::id);
  }
}

/// Shows a world to the harness, whoever owns it.
template <class Rules>
class WorldView : public Simulation {
 public:
  using World = WorldOf<Rules>;

  explicit WorldView(World& world) : world_(world) {}

  [[nodiscard]] World& world() { return world_; }
  [[nodiscard]] const World& world() const { return world_; }

  void declare_state(Sections& sections) override {
    if constexpr (requires { &Rules::declare_state; }) {
      Rules::declare_state(world(), sections);
    } else {
      sections.add_members(world());
    }
  }

  /// A game's own containers keep any order; an observation's lists are by rising id.
  void observe(Observation& observation) const override {
    Rules::observe(world(), observation);
    sort_by_id(observation.entities);
    sort_by_id(observation.details);
  }

  void restored() override {
    if constexpr (requires { &Rules::restored; }) {
      Rules::restored(world());
    }
  }

  [[nodiscard]] Scenery scenery() const override {
    if constexpr (requires { &Rules::scenery; }) {
      return Rules::scenery(world());
    } else {
      return {};
    }
  }

  /// It goes by its parameters, since a game may have a function of this name for its own use.
  void explain([[maybe_unused]] EntityId entity,
               [[maybe_unused]] std::vector<Explanation>& lines) const override {
    if constexpr (requires { Rules::explain(world(), entity, lines); }) {
      Rules::explain(world(), entity, lines);
    }
  }

 private:
  World& world_;
};

/// Keeps the setup and the tuning for as long as the world, which may refer to them.
template <class Rules>
struct OwnedWorld {
  SetupOf<Rules> setup{};
  TuningOf<Rules> tuning{};
  std::uint64_t seed = 0;
  StartedBy<Rules> started = start_world<Rules>(setup, tuning, seed);
};

/// Gives static rules the members of a simulation class. An optional function goes by its name
/// alone, so that one with the wrong parameters is an error and is not ignored.
template <class Rules>
class HostedRules : OwnedWorld<Rules>, public WorldView<Rules> {
 public:
  using Input = typename Rules::Input;

  HostedRules(SetupOf<Rules> own_setup, TuningOf<Rules> own_tuning, std::uint64_t own_seed)
      : OwnedWorld<Rules>{std::move(own_setup), std::move(own_tuning), own_seed},
        WorldView<Rules>(WorldIn<StartedBy<Rules>>::in(this->started)) {}

  void advance(const Input& input) {
    if constexpr (requires { Rules::advance(this->world(), input); }) {
      Rules::advance(this->world(), input);
    } else {
      Rules::advance(this->world(), input,
                     ProfileCallback([this](std::string_view name) { this->profile_mark(name); }));
    }
  }

  Input play([[maybe_unused]] Tick tick) const requires requires { &Rules::play; }
  {
    if constexpr (requires { Rules::play(this->world(), tick); }) {
      return Rules::play(this->world(), tick);
    } else {
      return Rules::play(this->world());
    }
  }

  Input random_input(Random& random) const requires requires { &Rules::random_input; }
  { return Rules::random_input(this->world(), random); }

  std::optional<Violation> check() const requires requires { &Rules::check; }
  { return Rules::check(this->world()); }
};

/// Returns an input's canonical bytes, and none for the default input.
template <class Input>
Bytes input_bytes(const Input& input) {
  const Bytes bytes = pack(input);
  return bytes == pack(Access::make<Input>(0)) ? Bytes{} : bytes;
}

}  // namespace lockstep::detail
