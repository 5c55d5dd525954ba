// A game with no vehicles, for testing verdicts: two fighters trade blows, one round a second.

#include <lockstep/command_line.h>
#include <lockstep/game.h>

#include <limits>

namespace {

using namespace lockstep;

struct Match {
  Random random;
  Tick tick = 0;
  std::int32_t blue_lost = 0;
  std::int32_t red_lost = 0;
  bool blue_fell = false;  ///< in the last step
  bool blue_fouled = false;
  float stance = 0.0F;
  LOCKSTEP_FIELDS(random, tick, blue_lost, red_lost, blue_fell, blue_fouled, stance)
};

class Duel : public Simulation {
 public:
  static constexpr std::string_view name = "duel";

  struct Setup {
    bool scored = true;  ///< whether it shows its counters
    LOCKSTEP_FIELDS(scored)
  };

  struct Input {
    bool feint = false;
    LOCKSTEP_FIELDS(feint)
  };

  struct Tuning {
    Tunable<float> blue_skill{0.5F, 0.0F, 1.0F};    ///< its chance to win a round
    Tunable<float> foul_chance{0.0F, 0.0F, 1.0F};   ///< of a match
    Tunable<float> sway{1.0F, 0.0F, 2.0F};          ///< changes the looks alone
    Tunable<float> feint_reach{1.0F, 0.0F, 2.0F};   ///< which no script uses
    Tunable<std::int32_t> work{0, 0, 1'000'000};    ///< changes the cost alone
    Tunable<float> crash_chance{0.0F, 0.0F, 1.0F};  ///< of a match
    Tunable<std::int32_t> glitch{0, 0, 2};  ///< 1 makes `blue_lost` infinite, and 2 drops it
    LOCKSTEP_FIELDS(blue_skill, foul_chance, sway, feint_reach, work, crash_chance, glitch)
  };

  Duel(const Setup& setup, const Tuning& tuning, std::uint64_t seed)
      : setup_(setup),
        tuning_(tuning),
        match_{Random::stream(seed, "duel")},
        crashes_(Random::stream(seed, "crash").uniform() < tuning.crash_chance) {}

  static void declare_metrics(MetricTable& table) {
    table.push_back({.name = "blue.fouls",
                     .source = metric_source::Events{{"foul"}},
                     .better = MetricDirection::lower,
                     .only_with = "referee"});
    table.push_back({.name = "counter.clock", .better = MetricDirection::ignore});
  }

  void advance(const Input& input) {
    if (crashes_) {
      throw Error("blue slipped");
    }
    const bool ends_round = ++match_.tick % ticks_per_second == 0;
    match_.blue_fouled = match_.tick == 1 && match_.random.uniform() < tuning_.foul_chance;
    match_.blue_fell = ends_round && match_.random.uniform() >= tuning_.blue_skill;
    match_.blue_lost += match_.blue_fell ? 1 : 0;
    match_.red_lost += ends_round && !match_.blue_fell ? 1 : 0;
    match_.stance = input.feint ? tuning_.feint_reach : tuning_.sway;
    profile_mark("rules");
    for (std::int32_t turn = 0; turn < tuning_.work; ++turn) {
      busy_ = busy_ * 0.999 + 1.0;
    }
    profile_mark("thinking");
  }

  [[nodiscard]] static Input random_input(Random& random) { return {random.below(200) == 0}; }

  void declare_state(Sections& sections) override { sections.add("sim.match", match_); }

  void observe(Observation& seen) const override {
    const Name mode = match_.tick > to_ticks(2) ? "fight" : "bow";
    seen.entities = {{.id = EntityId{1}, .form = Form::character, .kind = "red", .mode = mode},
                     {.id = EntityId{2},
                      .form = Form::character,
                      .kind = "blue",
                      .class_ = "fencer",
                      .mode = mode,
                      .position = {match_.stance, 2.0F}}};
    if (match_.blue_fell) {
      seen.events.push_back(
          {.type = "fall", .subject = EntityId{2}, .kind = "blue", .value = 0.5F});
    }
    if (match_.blue_fouled) {
      seen.events.push_back({"foul", EntityId{2}, "blue"});
    }
    if (setup_.scored) {
      seen.counters = {{"clock", {}, to_seconds(match_.tick)},
                       {"blue_won", {}, match_.red_lost > match_.blue_lost ? 1.0 : 0.0},
                       {"falls", EntityId{1}, static_cast<double>(match_.red_lost)},
                       {"falls", EntityId{2}, static_cast<double>(match_.blue_lost)}};
    }
    if (setup_.scored && tuning_.glitch < 2) {
      const double runaway = tuning_.glitch == 1 ? std::numeric_limits<double>::infinity() : 0.0;
      seen.counters.push_back({"blue_lost", {}, match_.blue_lost + runaway});
    }
  }

 private:
  Setup setup_;
  Tuning tuning_;
  Match match_;
  bool crashes_;
  volatile double busy_ = 0.0;
};

}  // namespace

int main(int argc, char** argv) { return run_command_line(GameOf<Duel>{}, argc, argv); }
