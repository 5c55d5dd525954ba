#include "replayer/playback/parallel_playback.h"
#include "replayer/process/parallel.h"
#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/console.h"
#include "tools/app/cli/replay_support.h"
#include "tools/app/cli/tick_timer.h"
#include "tools/app/report/json.h"
#include "tools/app/report/replay_report.h"

namespace lockstep {
namespace {

struct Attempt {
  std::optional<ReplayResult> result;
  std::string error;  ///< why there is no result
  std::optional<TickTimes> times;
};

Attempt replay_timed(const Game& game, const std::string& file, const TuningOverrides& overrides,
                     Progress& progress) {
  TickTimer timer;
  Playback playback(game, file, overrides);
  playback.run().simulation().set_profiler(
      [&](std::string_view system) { timer.profile_mark(system); });
  const ReplayResult result = playback.play({[&](FrameSource& source) {
    progress.advance();
    timer.done(source.frame().tick);
  }});
  return {.result = result, .times = timer.times()};
}

ReplayResult replay_on(std::size_t jobs, const Game& game, const std::string& file,
                       const TuningOverrides& overrides, Progress& progress) {
  if (jobs > 1) {
    if (auto result =
            verify_in_parallel(game, file, overrides, jobs, [&] { progress.advance(); })) {
      return *std::move(result);
    }
  }
  return Playback(game, file, overrides).play({[&](FrameSource& /*source*/) {
    progress.advance();
  }});
}

std::vector<Attempt> replay_all(const Invocation& invocation,
                                const std::vector<std::string>& files) {
  std::uint64_t total = 0;
  for (const std::string& file : files) {
    total += length_for_progress(file);
  }
  Progress progress("replaying", total);
  const TuningOverrides overrides = invocation.overrides();
  // Parallel replay assumes that all state is declared, so it is used only when `--jobs` is given.
  const std::size_t jobs_each = invocation.jobs() / files.size();
  std::vector<Attempt> attempts(files.size());
  for_each_index(files.size(), invocation.jobs(), [&](std::size_t index) {
    try {
      attempts[index] =
          invocation.has("--profile")
              ? replay_timed(invocation.game, files[index], overrides, progress)
              : Attempt{replay_on(jobs_each, invocation.game, files[index], overrides, progress)};
    } catch (const Error& error) {
      attempts[index].error = error.what();
    }
  });
  return attempts;
}

std::string text_of(const Invocation& invocation, const std::string& file,
                    const ReplayResult& result, const std::optional<TickTimes>& times) {
  std::vector<Row> rows = replay_details(result, suggest_view_command(invocation, {file}));
  if (result.recorded_by != this_build()) {
    rows.insert(rows.begin(), {"build", "recorded by another: " + to_text(result.recorded_by)});
  }
  if (times) {
    std::ranges::move(time_rows(*times), std::back_inserter(rows));
  }
  return file + "  " + replay_headline(result) + "\n" + table_text(rows);
}

Status replay_files(const Invocation& invocation) {
  const std::vector<std::string>& files = invocation.texts("FILE");
  const std::vector<Attempt> attempts = replay_all(invocation, files);
  if (files.size() == 1 && !attempts[0].result) {
    throw Error(attempts[0].error);
  }
  Status status = Status::passed;
  Value::List reports;
  std::string text;
  for (std::size_t index = 0; index < files.size(); ++index) {
    const auto& [result, error, times] = attempts[index];
    Value::Record json{entry("verdict", "error"), entry("error", error)};
    if (result) {
      json = replay_json(*result);
      text += text_of(invocation, files[index], *result, times);
      if (times) {
        json.push_back(entry("profile", *times));
      }
    } else {
      log_error(error);
    }
    json.insert(json.begin(), entry("file", files[index]));
    reports.push_back({std::move(json)});
    status = worse_of(status, result ? status_of(*result) : Status::unusable);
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
           options::set(),
           options::json()},
          replay_files};
}

}  // namespace lockstep
