// The readers of what people write: speed traces, schedules and scenarios.

#include <fmt/format.h>

#include <regex>

#include "core/ai/toolkit/schedule/schedule.h"
#include "core/city/setup.h"
#include "replayer/gate/expectation_checker.h"
#include "replayer/metrics/metrics.h"
#include "replayer/text/text_file.h"
#include "tests/fuzz/targets/corpus.h"
#include "tests/fuzz/targets/target.h"
#include "tools/app/report/metrics_report.h"
#include "tools/app/scenario/read_scenario.h"
#include "tools/app/traces/speed_trace.h"

namespace lockstep::fuzz {
namespace {

void change_as_text(Bytes& input, Mutator& mutator) { mutator.change_text(input); }

void measure_csv(ByteView input) {
  const MetricSummary summary = measure_trace(scratch_file("a.csv", input), {}).summary;
  metrics_text(summary);
  metrics_json(summary);
}

std::vector<Bytes> traces() {
  std::vector<Bytes> seeds;
  for (const std::string_view text :
       {"time,id,kind,class,speed\n0.00,1,traffic,bus,3.5\n0.05,1,traffic,bus,3.25\n",
        "\xEF\xBB\xBFTrip\r\n\r\nTime (ms);Speed [km/h]\r\n1.000,5;1,5\r\n;\r\n2.000,5;\"2,5\"\r\n",
        "Timestamp\tv\n\tmph\n2024-01-31T23:59:59.5+01:00\t1\n2024-02-01 00:00:01 AM Z\tn/a\n"
        "2024-02-01 08:30:00\t2\n",
        "t (mm:ss)|car id|velocity\n# a note\n00:01|\"a\nb\"|1e1\n00:02|\"a\nb\"|+9\n"}) {
    seeds.push_back(bytes_in(text));
  }
  Bytes wide{0xFF, 0xFE};
  for (const std::uint8_t letter : seeds.front()) {
    wide.insert(wide.end(), {letter, 0});
  }
  seeds.push_back(wide);
  return seeds;
}

void keep_schedule(ByteView input) {
  check_routine(std::array{Vec2{}}, text_of(input), {}, "npc");
  const std::vector<ScheduleEntry> hours = read_schedule(text_of(input), {}, "npc");
  for (const double minute : {0.0, 409.9, 720.0, 1439.99}) {
    const std::optional<std::size_t> hour = active_entry(hours, minute);
    ensure(!hour || *hour < hours.size(), "the hour in force is one of the schedule's");
  }
}

std::vector<Bytes> golden_schedules() {
  std::vector<Bytes> seeds;
  for (const Golden& golden : goldens()) {
    const auto setup = from_value<CitySetup>(decode(golden.header.spec.setup));
    for (const stealth::SpawnSentry& sentry : setup.sentries) {
      seeds.push_back(bytes_in(sentry.schedule));
    }
    for (const roles::SpawnActor& actor : setup.actors) {
      seeds.push_back(bytes_in(actor.schedule));
    }
  }
  return seeds;
}

void run_scenario(ByteView input) {
  constexpr Tick most_ticks = 20;
  const Scenario scenario =
      parse_scenario(small_city(), read_text_file(scratch_file("a.toml", input)),
                     LOCKSTEP_SOURCE_DIR "/scenarios/traffic/a.toml");
  Run run(small_city(), scenario.spec);
  const std::unique_ptr<Script> script = script_of(small_city(), scenario, run);
  Metrics metrics(small_city(), scenario.metrics);
  ExpectationChecker checker(scenario.expectations);
  while (run.tick() < std::min(scenario.ticks, most_ticks)) {
    run.step(script->next_input(run.observation()));
    metrics.observe(run.tick(), run.observation());
    checker.observe(run.tick(), run.observation());
  }
  static_cast<void>(checker.failures(metrics.summary()));
}

std::vector<Bytes> scenarios_and_levels() {
  const std::regex path(R"re("([\w./-]+\.(toml|replay)"))re");
  std::vector<Bytes> seeds;
  for (const Golden& golden : goldens()) {
    const std::filesystem::path file =
        fmt::format(LOCKSTEP_SOURCE_DIR "/scenarios/{}.toml", golden.name);
    // Every seed is parsed as if it lay in one folder, so its paths must be absolute.
    seeds.push_back(bytes_in(std::regex_replace(read_text_file(file), path,
                                                "\"" + file.parent_path().string() + "/$1")));
  }
  const std::regex heading(R"(\n(\[\[?)(?=[a-z]))");
  for (const std::filesystem::path& file : files_in("scenarios/levels", ".toml")) {
    const std::string level = std::regex_replace(read_text_file(file), heading, "\n$1level.");
    seeds.push_back(
        bytes_in("seconds = 1\nviewers = [[0, 0]]\ncrowd.people = 4\n[level]\n" + level));
  }
  return seeds;
}

}  // namespace

Target csv_target() { return {"csv", measure_csv, traces, change_as_text}; }
Target schedule_target() { return {"schedule", keep_schedule, golden_schedules, change_as_text}; }
Target scenario_target() {
  return {"scenario", run_scenario, scenarios_and_levels, change_as_text};
}

}  // namespace lockstep::fuzz
