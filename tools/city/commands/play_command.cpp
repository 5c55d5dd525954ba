#include "tools/city/commands/play_command.h"

#include <fmt/format.h>

#include <limits>

#include "tools/app/cli/browser.h"
#include "tools/app/cli/outputs.h"
#include "tools/app/cli/run_options.h"
#include "tools/app/report/json.h"
#include "tools/app/report/metrics_report.h"
#include "tools/app/report/plain_text.h"
#include "tools/app/scenario/read_scenario.h"
#include "tools/app/viewer/json_writer.h"
#include "tools/city/commands/live_city.h"
#include "tools/city/commands/play_ending.h"
#include "tools/city/commands/player_status.h"

namespace lockstep {
namespace {

constexpr std::string_view built_in_scenario = R"(
description = "A town with traffic, people and the police"
level = { town = 1 }
seconds = 60
traffic = { cars = 40 }
crowd = { people = 40 }
police = true
max_stars = 5
)";

/// What the page is told as it connects. It has the commands, in case the server is killed.
struct PlaySession {
  std::string description;
  std::vector<std::string> roads;
  std::string file;
  FileCommands commands;
  LOCKSTEP_FIELDS(description, roads, file, commands)
};

Scenario scenario_to_play(const Invocation& invocation) {
  const Game& game = invocation.game;
  const std::optional<std::string> file = invocation.text("SCENARIO");
  Scenario scenario = file ? read_game_scenario(game, *file)
                           : parse_scenario(game, built_in_scenario, "the built-in scenario");
  RunSpec& spec = scenario.spec;
  spec.seed =
      invocation.whole("--seed", 0, std::numeric_limits<std::uint64_t>::max()).value_or(spec.seed);
  spec.overrides = invocation.overrides(spec.overrides);
  spec.input_type = game.input_type();  // not that of the recording which its `inputs` names
  return scenario;
}

Status play(const Invocation& invocation) {
  const Scenario scenario = scenario_to_play(invocation);
  const Destination destination = output_of(invocation, FileKind::recording, files_of(scenario));
  const std::string name = destination.path.string();
  viewer::LiveServer server(port_of(invocation), PageFiles(invocation.game));
  OutputFile file(destination);
  Capture capture(invocation.game, scenario.spec, file, FlushPolicy::live);
  file.publish();
  LiveCity city(invocation.game, capture, scenario.metrics);
  const FileCommands commands = commands_for(invocation, destination.path);
  const PlaySession session{scenario.description, road_names(city.city().sim().world()), name,
                            commands};
  announce(invocation, "Play", server.address(), "ends the recording");
  MetricSummary summary;
  std::optional<std::string> failure;
  try {
    server.play(city, viewer::json_of(session));
    summary = city.finish();
  } catch (const Error& error) {
    failure = error.what();
  }
  const Tick ticks = city.tick();
  const PlayEnding ending{!failure, ticks, city.marks(), failure.value_or("")};
  server.end(viewer::json_of(ending));
  if (failure) {
    throw Error(*failure + "\n" + ending_text(ending, commands));
  }
  invocation.report(
      {Value::Record{entry("file", name), entry("seed", scenario.spec.seed), entry("ticks", ticks),
                     entry("complete", true), entry("marks", ending.marks),
                     entry("metrics", metrics_json(summary))}},
      fmt::format("\n{}  recorded {} ({:.2f} s) with seed {}\n{}\n", name,
                  count_text(ticks, "tick"), to_seconds(ticks), scenario.spec.seed,
                  ending_text(ending, commands)));
  return Status::passed;
}

}  // namespace

Command play_command() {
  return {"play",
          "Drive in the browser, and record it",
          "-o drive.replay",
          {{"SCENARIO", "", "A TOML scenario; by default a town with traffic, crowd and police"},
           options::output("The recording to write"),
           options::port(),
           options::no_open(),
           {"--seed", "N", "Use this seed instead of the scenario's"},
           options::set(),
           options::force(),
           options::json()},
          play};
}

}  // namespace lockstep
