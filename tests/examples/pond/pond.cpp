// A whole game plugged into Lockstep: ducks paddle toward the bread that a player throws.
// docs/guides/your-game.md walks through it.

#include <lockstep/command_line.h>
#include <lockstep/game.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>
#include <memory>

namespace {

using namespace lockstep;

struct Duck {
  EntityId id{};
  Vec2 position;
  Vec2 velocity;
  LOCKSTEP_FIELDS(id, position, velocity)
};

struct Water {
  Random random;
  Vec2 bread;
  LOCKSTEP_FIELDS(random, bread)
};

/// Classic ways to lose determinism, for `check` to find.
struct Faults {
  Tunable<bool> undeclared_state{false};
  Tunable<bool> global_counter{false};
  Tunable<bool> address_order{false};
  Tunable<bool> wall_clock{false};
  Tunable<bool> libm{false};
  Tunable<bool> sort_ties{false};
  LOCKSTEP_FIELDS(undeclared_state, global_counter, address_order, wall_clock, libm, sort_ties)
};

class Pond : public Simulation {
 public:
  static constexpr std::string_view name = "pond";

  struct Setup {
    std::uint8_t ducks = 8;
    LOCKSTEP_FIELDS(ducks)
  };

  struct Input {
    std::optional<Vec2> throw_to;
    LOCKSTEP_FIELDS(throw_to)
  };

  struct Tuning {
    Tunable<float> paddle{1.5F, 0.0F, 10.0F, "m/s²", "Acceleration of a duck at full effort"};
    Tunable<float> drag{0.8F, 0.0F, 10.0F, "1/s", "Rate at which the water slows a duck"};
    Faults fault;
    LOCKSTEP_FIELDS(paddle, drag, fault)
  };

  Pond(const Setup& setup, const Tuning& tuning, std::uint64_t seed)
      : tuning_(tuning), water_{Random::stream(seed, "pond")} {
    for (std::uint32_t number = 1; number <= setup.ducks; ++number) {
      ducks_.push_back({EntityId{number}, direction_of(water_.random.between(-pi, pi)) * 10.0F});
    }
  }

  void advance(const Input& input) {
    water_.bread = input.throw_to.value_or(water_.bread);
    profile_mark("bread");
    for (Duck* duck : turn_order()) {
      const float effort = water_.random.uniform() + planted_noise();
      const Vec2 push = normalized(water_.bread - duck->position) * (tuning_.paddle * effort);
      duck->velocity += (push - duck->velocity * tuning_.drag) * tick_seconds;
      duck->position += duck->velocity * tick_seconds;
      if (tuning_.fault.libm) {
        duck->position.x += std::sin(duck->position.z);
      }
    }
    profile_mark("ducks");
  }

  /// The scripted player throws every five seconds.
  [[nodiscard]] static Input play(Tick tick) {
    return tick % to_ticks(5) == 0 ? Input{direction_of(static_cast<float>(tick % 7)) * 6.0F}
                                   : Input{};
  }

  void declare_state(Sections& sections) override {
    sections.add("sim.water", water_);
    sections.add("sim.ducks", ducks_);
  }

  void observe(Observation& observation) const override {
    for (const Duck& duck : ducks_) {
      observation.entities.push_back({.id = duck.id,
                                      .kind = "duck",
                                      .position = duck.position,
                                      .heading = heading_of(duck.velocity),
                                      .speed = length(duck.velocity),
                                      .length = 0.6F,
                                      .width = 0.3F});
    }
  }

  void explain(EntityId /*duck*/, std::vector<Explanation>& lines) const override {
    lines.push_back({.topic = "goal", .text = "It paddles to the bread.", .path = {water_.bread}});
  }

 private:
  std::vector<Duck*> turn_order() {
    std::vector<Duck*> order;
    std::map<std::unique_ptr<int>, Duck*> by_address;
    for (Duck& duck : ducks_) {
      order.push_back(&duck);
      by_address.emplace(std::make_unique<int>(), &duck);
    }
    if (tuning_.fault.address_order) {
      order.clear();
      for (const auto& entry : by_address) {
        order.push_back(entry.second);
      }
    }
    if (tuning_.fault.sort_ties) {
      std::ranges::sort(order, {}, [](const Duck* duck) { return duck->position.x < 0.0F; });
    }
    return order;
  }

  float planted_noise() {
    static std::uint64_t strokes_of_all_ponds = 0;
    const auto second =
        std::chrono::system_clock::now().time_since_epoch() / std::chrono::seconds(1);
    std::uint64_t noise = tuning_.fault.undeclared_state ? ++strokes_ : 0;
    noise += tuning_.fault.global_counter ? ++strokes_of_all_ponds : 0;
    noise += tuning_.fault.wall_clock ? second : 0;
    return static_cast<float>(noise % 1009) * 1e-3F;
  }

  Tuning tuning_;
  Water water_;
  std::vector<Duck> ducks_;
  std::uint64_t strokes_ = 0;  ///< not declared, on purpose
};

}  // namespace

int main(int argc, char** argv) { return run_command_line(GameOf<Pond>{}, argc, argv); }
