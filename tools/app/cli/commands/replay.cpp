#include "replayer/playback/parallel_playback.h"
#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/console.h"
#include "tools/app/cli/isolation.h"
#include "tools/app/cli/replay_support.h"
#include "tools/app/cli/results/report_files.h"
#include "tools/app/cli/run_options.h"
#include "tools/app/cli/tick_timer.h"
#include "tools/app/report/crash_report.h"
#include "tools/app/report/json.h"
#include "tools/app/report/replay_report.h"

namespace lockstep {
namespace {

/// What `replay` says of one file.
struct FileReport {
  std::string text;
  std::string json;
  std::int32_t status = 0;
  LOCKSTEP_FIELDS(text, json, status)
};

ReplayResult replay_timed(const Game& game, const std::string& file,
                          const TuningOverrides& overrides, TickTimer& timer) {
  Playback playback(game, file, overrides);
  playback.run().simulation().set_profiler(
      [&](std::string_view system) { timer.profile_mark(system); });
  return playback.play({[&](FrameSource& source) { timer.done(source.frame().tick); }});
}

ReplayResult replay_on(std::size_t jobs, const Game& game, const std::string& file,
                       const TuningOverrides& overrides) {
  if (jobs > 1) {
    if (auto result = verify_in_parallel(game, file, overrides, jobs, [] {})) {
      return *std::move(result);
    }
  }
  return Playback(game, file, overrides).play();
}

FileReport replay_file(const Invocation& invocation, const std::string& file,
                       const TuningOverrides& overrides, std::size_t jobs) {
  const Game& game = invocation.game;
  const bool timed = invocation.has("--profile");
  TickTimer timer(game.tick_rate());
  const ReplayResult result =
      timed ? replay_timed(game, file, overrides, timer) : replay_on(jobs, game, file, overrides);
  Value::Record json = replay_json(result);
  std::vector<Row> rows = float_details(result, game);
  if (!result.recorded_by.commit.empty() && result.recorded_by != recording_build(game)) {
    rows.insert(rows.begin(), {"build", "recorded by another: " + to_text(result.recorded_by)});
  }
  std::ranges::move(replay_details(result, suggest_view_command(invocation, {file})),
                    std::back_inserter(rows));
  if (timed) {
    json.push_back(entry("profile", timer.times()));
    std::ranges::move(time_rows(timer.times(), game.tick_rate()), std::back_inserter(rows));
  }
  std::ranges::move(blame_details(result.divergence, suggest_blame_command(invocation, file)),
                    std::back_inserter(rows));
  return {file + "  " + replay_headline(result) + "\n" + table_text(rows), to_json({json}),
          static_cast<std::int32_t>(status_of(result))};
}

FileReport report_of(const Invocation& invocation, const std::string& file,
                     const Outcome<FileReport>& outcome) {
  if (outcome.error) {
    return {"", to_json({Value::Record{entry("verdict", "error"), entry("error", *outcome.error)}}),
            static_cast<std::int32_t>(Status::unusable)};
  }
  if (!outcome.crash) {
    return *outcome.answer;
  }
  const std::string again =
      invocation.suggest(with_options({"replay", file, "--no-fork"}, invocation, {"--set"}));
  return {
      file + "  " + crash_headline(*outcome.crash, invocation.game.tick_rate()) + "\n" +
          table_text({{"debug:", "gdb --args " + again}}),
      to_json({Value::Record{entry("verdict", "crashed"), {"crash", crash_json(*outcome.crash)}}}),
      static_cast<std::int32_t>(Status::differs)};
}

std::vector<Outcome<FileReport>> replay_all(const Invocation& invocation,
                                            const std::vector<std::string>& files) {
  std::uint64_t total = 0;
  for (const std::string& file : files) {
    total += length_for_progress(file);
  }
  Progress progress("replaying", total);
  const TuningOverrides overrides = invocation.overrides();
  std::vector<Outcome<FileReport>> outcomes(files.size());
  Isolation isolation(invocation, &progress);
  const auto start = [&](std::size_t index, std::size_t jobs) {
    isolation.start([&] { return replay_file(invocation, files[index], overrides, jobs); },
                    [&outcomes, index](const auto& outcome) { outcomes[index] = outcome; });
  };
  // Parallel replay assumes that all state is declared, so it is used only when `--jobs` is given.
  const std::size_t jobs_each = invocation.jobs() / files.size();
  for (std::size_t index = 0; index < files.size(); ++index) {
    start(index, jobs_each);
  }
  isolation.finish();
  for (std::size_t index = 0; jobs_each > 1 && index < files.size(); ++index) {
    if (outcomes[index].crash) {  // only a replay from the start finds the first bad tick
      start(index, 1);
    }
  }
  isolation.finish();
  return outcomes;
}

Status replay_files(const Invocation& invocation) {
  const std::vector<std::string>& files = invocation.texts("FILE");
  const std::vector<Outcome<FileReport>> outcomes = replay_all(invocation, files);
  if (files.size() == 1 && outcomes[0].error) {
    throw Error(*outcomes[0].error);
  }
  Status status = Status::passed;
  Value::List reports;
  std::string text;
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (outcomes[index].error) {
      log_error(*outcomes[index].error);
    }
    const FileReport report = report_of(invocation, files[index], outcomes[index]);
    auto json = std::get<Value::Record>(parse_json(report.json).held);
    json.insert(json.begin(), entry("file", files[index]));
    reports.push_back({std::move(json)});
    text += report.text;
    status = worse_of(status, static_cast<Status>(report.status));
  }
  invocation.report(files.size() == 1 ? reports[0] : Value{Value::Record{entry("files", reports)}},
                    text);
  return status;
}

}  // namespace

Command replay_command() {
  return {"replay",
          "Run recordings on this build and compare every tick",
          "run.replay --jobs 2",
          {{"FILE", "", "Recordings", true, true},
           {"--profile", "", "Report how long each system and the slowest ticks took"},
           options::jobs(),
           options::tick_timeout(),
           options::no_fork(),
           options::set(),
           options::json()},
          replay_files};
}

}  // namespace lockstep
