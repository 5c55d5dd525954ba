#pragma once

#include <functional>
#include <memory>

#include "core/base/random.h"
#include "core/base/tick.h"
#include "core/contract/game.h"

namespace lockstep {

/// Makes a `Game` of a simulation class, so that a game need not handle bytes or documents:
///
///     class Pond : public Simulation {
///      public:
///       static constexpr std::string_view name = "pond";
///       static constexpr TickRate tick_rate{20};  // optional: 60 by default
///       struct Setup { ... };   // the game's keys of a scenario
///       struct Input { ... };   // what comes from outside in one tick
///       struct Tuning { ... };
///       Pond(const Setup&, const Tuning&, std::uint64_t seed);  // may throw FieldError
///       void advance(const Input&);
///       Input play(Tick) const;  // optional: what a scenario's players press at that tick
///       Input random_input(Random&) const;       // optional: what random players press now
///       std::optional<Violation> check() const;  // optional: an invariant that does not hold
///       static void declare_metrics(MetricTable&);  // optional: what "better" means
///       // declare_state and observe, as in Simulation
///     };
template <class Rules>
class GameOf final : public Game {
  using Setup = typename Rules::Setup;
  using Input = typename Rules::Input;
  using Tuning = typename Rules::Tuning;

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
    return std::make_unique<TypedSimulation>(spec);
  }

  [[nodiscard]] std::unique_ptr<Script> script(
      [[maybe_unused]] const Simulation& run) const override {
    if constexpr (requires(const Rules& rules) { rules.play(Tick{}); }) {
      return script_from([&rules = dynamic_cast<const Rules&>(run), tick = Tick{0}]() mutable {
        return rules.play(tick++);
      });
    } else {
      return nullptr;
    }
  }

  [[nodiscard]] std::unique_ptr<Script> random_players(
      [[maybe_unused]] const Simulation& run, [[maybe_unused]] std::uint64_t seed) const override {
    [[maybe_unused]] const auto players = [&](auto draw) {
      return script_from([&rules = dynamic_cast<const Rules&>(run), draw,
                          random = Random::stream(seed, "random players")]() mutable {
        return draw(rules, random);
      });
    };
    // `flail` is the name of `random_input` in release 0.2.0.
    if constexpr (requires(const Rules& rules, Random& random) { rules.flail(random); }) {
      return players([](const auto& rules, Random& random) { return rules.flail(random); });
    } else if constexpr (requires(const Rules& rules, Random& random) {
                           rules.random_input(random);
                         }) {
      return players([](const auto& rules, Random& random) { return rules.random_input(random); });
    } else {
      return nullptr;
    }
  }

  [[nodiscard]] std::unique_ptr<InvariantChecker> invariant_checker(
      [[maybe_unused]] const Simulation& run) const override {
    if constexpr (requires(const Rules& rules) { rules.check(); }) {
      return std::make_unique<RulesChecker>(dynamic_cast<const Rules&>(run));
    } else {
      return nullptr;
    }
  }

  [[nodiscard]] std::unique_ptr<InvariantChecker> inspector(const Simulation& run) const override {
    return invariant_checker(run);
  }

  [[nodiscard]] std::optional<Bytes> upgrade_input(const Type& layout,
                                                   ByteView input) const override {
    return bytes_of(from_value<Input>(decode(layout, input), "input"));
  }

  void declare_metrics([[maybe_unused]] MetricTable& table) const override {
    if constexpr (requires { Rules::declare_metrics(table); }) {
      Rules::declare_metrics(table);
    }
  }

 private:
  /// Returns no bytes for the default input.
  static Bytes bytes_of(const Input& input) {
    const Bytes bytes = pack(input);
    return bytes == pack(Input{}) ? Bytes{} : bytes;
  }

  class TypedSimulation final : public Rules {
   public:
    explicit TypedSimulation(const RunSpec& spec)
        : Rules(from_value<Setup>(decode(spec.setup)), resolve_tuning<Tuning>(spec.overrides),
                spec.seed),
          input_type_(spec.input_type) {}

    void step(ByteView input) override {
      Rules::advance(input.empty() ? Input{}
                                   : from_value<Input>(decode(input_type_, input), "input"));
    }

   private:
    Type input_type_;
  };

  class FunctionScript final : public Script {
   public:
    explicit FunctionScript(std::function<Input()> next) : next_(std::move(next)) {}

    Bytes next_input(const Observation& /*seen*/) override { return bytes_of(next_()); }

   private:
    std::function<Input()> next_;
  };

  static std::unique_ptr<Script> script_from(std::function<Input()> next) {
    return std::make_unique<FunctionScript>(std::move(next));
  }

  class RulesChecker final : public InvariantChecker {
   public:
    explicit RulesChecker(const Rules& rules) : rules_(rules) {}

    std::optional<Violation> inspect(const Observation& /*seen*/) override {
      return rules_.check();
    }

   private:
    const Rules& rules_;
  };
};

}  // namespace lockstep
