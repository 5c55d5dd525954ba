#pragma once

#include <functional>
#include <memory>

#include "core/contract/rules.h"

namespace lockstep {

/// Makes a `Game` of a simulation class, so that a game need not handle bytes or documents:
///
///     class Pond : public Simulation {
///      public:
///       static constexpr std::string_view name = "pond";
///       static constexpr TickRate tick_rate{20};  // optional: 60 by default
///       struct Setup { ... };   // optional: the game's keys of a scenario
///       struct Input { ... };   // what comes from outside in one tick
///       struct Tuning { ... };  // optional
///       Pond(const Setup&, const Tuning&, std::uint64_t seed);  // may throw FieldError
///       void advance(const Input&);
///       Input play(Tick) const;  // optional: what a scenario's players press at that tick
///       Input random_input(Random&) const;       // optional: what random players press now
///       std::optional<Violation> check() const;  // optional: an invariant that does not hold
///       static void declare_metrics(MetricTable&);  // optional: what "better" means
///       // declare_state and observe, as in Simulation
///     };
///
/// A game that already has a world class gives a struct of static functions instead. It has the
/// same names and types, and each function takes the world first:
///
///     struct Rules {
///       static constexpr std::string_view name = "rts";
///       using Input = Orders;
///       static World start(std::uint64_t seed);  // or a unique_ptr; Setup and Tuning come first
///       static void advance(World&, const Input&);  // may also take a `ProfileCallback`
///       static void observe(const World&, Observation&);
///       // optional: play, random_input, check, restored, scenery, explain, declare_metrics,
///       // and declare_state, without which each listed member of the world is a section
///     };
template <class Rules>
class GameOf final : public Game {
  using Setup = detail::SetupOf<Rules>;
  using Input = typename Rules::Input;
  using Tuning = detail::TuningOf<Rules>;
  static constexpr bool is_simulation = std::derived_from<Rules, Simulation>;
  using Played = std::conditional_t<is_simulation, Rules, detail::HostedRules<Rules>>;

 public:
  [[nodiscard]] std::string_view name() const override { return Rules::name; }
  [[nodiscard]] Type setup_type() const override { return type_of<Setup>(); }
  [[nodiscard]] Type input_type() const override { return type_of<Input>(); }

  /// It goes by the type, since a game may have a plain number of this name for its own use.
  [[nodiscard]] TickRate tick_rate() const override {
    if constexpr (requires { requires std::same_as<decltype(Rules::tick_rate), const TickRate>; }) {
      static_assert(Rules::tick_rate.is_valid(), "a tick rate is from 0.001 to 100,000 a second");
      return Rules::tick_rate;
    } else {
      return {};
    }
  }

  [[nodiscard]] std::vector<TuningEntry> tuning(const TuningOverrides& overrides) const override {
    return list_tuning(resolve_tuning<Tuning>(overrides));
  }

  [[nodiscard]] Document read_setup(const Value& keys) const override {
    return to_document(from_value<Setup>(keys));
  }

  [[nodiscard]] std::unique_ptr<Simulation> start(const RunSpec& spec) const override {
    Setup setup = from_value<Setup>(decode(spec.setup));
    Tuning numbers = resolve_tuning<Tuning>(spec.overrides);
    const auto make = [&](auto&&... given) {
      return std::make_unique<TypedSimulation>(spec, std::forward<decltype(given)>(given)...);
    };
    if constexpr (is_simulation) {
      return detail::start_with(make, std::move(setup), std::move(numbers), spec.seed);
    } else {
      return make(std::move(setup), std::move(numbers), spec.seed);
    }
  }

  [[nodiscard]] std::unique_ptr<Script> script(
      [[maybe_unused]] const Simulation& run) const override {
    if constexpr (requires(const Played& rules) { rules.play(Tick{}); }) {
      return script_from([&rules = dynamic_cast<const Played&>(run), tick = Tick{0}]() mutable {
        return rules.play(tick++);
      });
    } else {
      return nullptr;
    }
  }

  [[nodiscard]] std::unique_ptr<Script> random_players(
      [[maybe_unused]] const Simulation& run, [[maybe_unused]] std::uint64_t seed) const override {
    [[maybe_unused]] const auto players = [&](auto draw) {
      return script_from([&rules = dynamic_cast<const Played&>(run), draw,
                          random = Random::stream(seed, "random players")]() mutable {
        return draw(rules, random);
      });
    };
    // `flail` is the name of `random_input` in release 0.2.0.
    if constexpr (requires(const Played& rules, Random& random) { rules.flail(random); }) {
      return players([](const auto& rules, Random& random) { return rules.flail(random); });
    } else if constexpr (requires(const Played& rules, Random& random) {
                           rules.random_input(random);
                         }) {
      return players([](const auto& rules, Random& random) { return rules.random_input(random); });
    } else {
      return nullptr;
    }
  }

  [[nodiscard]] std::unique_ptr<InvariantChecker> invariant_checker(
      [[maybe_unused]] const Simulation& run) const override {
    if constexpr (requires(const Played& rules) { rules.check(); }) {
      return std::make_unique<RulesChecker>(dynamic_cast<const Played&>(run));
    } else {
      return nullptr;
    }
  }

  [[nodiscard]] std::unique_ptr<InvariantChecker> inspector(const Simulation& run) const override {
    return invariant_checker(run);
  }

  [[nodiscard]] std::optional<Bytes> upgrade_input(const Type& layout,
                                                   ByteView input) const override {
    return detail::input_bytes(from_value<Input>(decode(layout, input), "input"));
  }

  void declare_metrics([[maybe_unused]] MetricTable& table) const override {
    if constexpr (requires { Rules::declare_metrics(table); }) {
      Rules::declare_metrics(table);
    }
  }

 private:
  class TypedSimulation final : public Played {
   public:
    template <class... Given>
    explicit TypedSimulation(const RunSpec& spec, Given&&... given)
        : Played(std::forward<Given>(given)...), input_type_(spec.input_type) {}

    void step(ByteView input) override {
      Played::advance(input.empty() ? detail::Access::make<Input>(0)
                                    : from_value<Input>(decode(input_type_, input), "input"));
    }

   private:
    Type input_type_;
  };

  class FunctionScript final : public Script {
   public:
    explicit FunctionScript(std::function<Input()> next) : next_(std::move(next)) {}

    Bytes next_input(const Observation& /*seen*/) override { return detail::input_bytes(next_()); }

   private:
    std::function<Input()> next_;
  };

  static std::unique_ptr<Script> script_from(std::function<Input()> next) {
    return std::make_unique<FunctionScript>(std::move(next));
  }

  class RulesChecker final : public InvariantChecker {
   public:
    explicit RulesChecker(const Played& rules) : rules_(rules) {}

    std::optional<Violation> inspect(const Observation& /*seen*/) override {
      return rules_.check();
    }

   private:
    const Played& rules_;
  };
};

}  // namespace lockstep
