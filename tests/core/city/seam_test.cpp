// The AI reaches the simulation through inputs and commands alone.

#include <gtest/gtest.h>

#include <filesystem>

#include "core/city/city_game.h"
#include "core/city/players/script.h"
#include "tools/app/scenario/read_scenario.h"

namespace lockstep {
namespace {

struct Outcome {
  Tick first_difference = 0;
  std::size_t inputs = 0;
};

/// Feeds a second simulation, which has no AI, what the city's got. `tamper` may change that.
Outcome run_beside(const std::filesystem::path& file,
                   const std::function<void(std::vector<BodyInput>&)>& tamper) {
  const CityGame game;
  const Scenario scenario = read_scenario(game, file);
  const auto simulation = game.start(scenario.spec);
  City& city = dynamic_cast<City&>(*simulation);
  CityScript script(city);
  Sim bare(city.sim().world(), city.sim().tuning());
  bare.state() = city.sim().state();
  bare.restored();

  Outcome outcome;
  while (bare.tick() < std::min(scenario.ticks, to_ticks(15))) {
    city.step(script.next());
    std::vector<BodyInput> inputs(city.last_inputs().begin(), city.last_inputs().end());
    tamper(inputs);
    outcome.inputs += inputs.size();
    bare.step(inputs, city.last_commands());
    if (pack(bare.state()) != pack(city.sim().state())) {
      outcome.first_difference = bare.tick();
      break;
    }
  }
  return outcome;
}

const std::filesystem::path scenarios = std::filesystem::path(LOCKSTEP_SOURCE_DIR) / "scenarios";

TEST(Seam, TheInputsAndCommandsOfEveryScenarioGiveTheSameStateWithoutTheAi) {
  std::size_t inputs = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(scenarios)) {
    if (entry.path().extension() == ".toml" && entry.path().parent_path().filename() != "levels") {
      const Outcome outcome = run_beside(entry.path(), [](auto& /*inputs*/) {});
      EXPECT_EQ(outcome.first_difference, 0) << entry.path();
      inputs += outcome.inputs;
    }
  }
  EXPECT_GT(inputs, 100'000);
}

TEST(Seam, AChasersInputLeftOutIsNoticed) {
  EXPECT_GT(
      run_beside(scenarios / "chasers/chase-shoots.toml", [](auto& inputs) { inputs.pop_back(); })
          .first_difference,
      0);
}

}  // namespace
}  // namespace lockstep
