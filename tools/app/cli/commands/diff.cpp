#include <fmt/format.h>

#include <algorithm>

#include "replayer/process/remote_runner.h"
#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/console.h"
#include "tools/app/cli/replay_support.h"
#include "tools/app/cli/results/diff_report_files.h"
#include "tools/app/cli/results/diff_results.h"
#include "tools/app/cli/run_options.h"
#include "tools/app/scenario/read_scenario.h"

namespace lockstep {
namespace {

constexpr std::uint64_t default_seeds = 20;

std::function<std::unique_ptr<Runner>()> build_of(const Invocation& invocation,
                                                  const std::string& option) {
  const Game& game = invocation.game;
  ChildCommand child{invocation.text(option).value_or("")};
  child.timeout = timeout_of(invocation);
  if (!invocation.has(option)) {
    return [&game] { return local_runner(game); };
  }
  if (child.command.find_first_not_of(" \t\n") == std::string::npos) {
    throw Error(option + ": expected the command that starts a build, found nothing");
  }
  return [&game, child] { return remote_runner(game, child); };
}

/// Returns the `view` command for a comparison. There is none if the head is another build, since
/// `view` always uses this build as the head.
std::string view_command_for(const Invocation& invocation, const Comparison& comparison) {
  if (invocation.has("--head")) {
    return {};
  }
  if (comparison.pairs.empty()) {
    return suggest_view_command(invocation, {comparison.name});
  }
  const std::string seed = std::to_string(comparison.seed);
  const std::string file =
      fmt::format("{}-{}.replay", std::filesystem::path(comparison.name).stem().string(), seed);
  return invocation.suggest({"record", comparison.name, "--seed", seed, "-o", file}) + " && " +
         suggest_view_command(invocation, {file});
}

/// Shards divide the work by recording, and by the seeds of each scenario.
std::vector<Comparison> compare_builds(const Invocation& invocation, const Builds& builds,
                                       Shard& shard) {
  const std::vector<std::string>& files = invocation.texts("FILE");
  std::map<std::string, Scenario> scenarios;  // all are read before the long work begins
  for (const std::string& file : files) {
    if (looks_like_recording(file)) {
      shard.depend_on(file, {file});
    } else {
      shard.depend_on(file, files_of(scenarios[file] = read_scenario(invocation.game, file)));
    }
  }
  std::vector<Comparison> comparisons;
  const auto add = [&](const std::string& file, Comparison comparison) {
    comparison.name = file;
    comparison.look = view_command_for(invocation, comparison);
    comparisons.push_back(std::move(comparison));
  };
  std::size_t piece = 0;
  for (const std::string& file : files) {
    if (!scenarios.contains(file)) {
      if (shard.takes(piece++)) {
        add(file, compare_on_recording(invocation.game, builds, file));
      }
      continue;
    }
    std::vector<std::uint64_t> seeds;
    for (const std::uint64_t seed : seeds_of(invocation, scenarios.at(file), default_seeds)) {
      if (shard.takes(piece++)) {
        seeds.push_back(seed);
      }
    }
    if (!seeds.empty()) {
      Progress progress(file, seeds.size());
      add(file, compare_on_seeds(builds, scenarios.at(file),
                                 {seeds, invocation.jobs(), [&] { progress.advance(); }}));
    }
  }
  return comparisons;
}

Status diff(const Invocation& invocation) {
  const std::vector<std::string>& files = invocation.texts("FILE");
  static_cast<void>(criteria_of(invocation));  // fail on a typo before the long work
  Shard shard(invocation, "diff",
              {"FILE", "--base", "--head", "--set", "--seeds", "--first-seed", "--tolerance",
               "--confidence"});
  const bool all_recordings = std::all_of(files.begin(), files.end(), looks_like_recording);
  if (all_recordings && (invocation.has("--seeds") || invocation.has("--first-seed"))) {
    log_warning("a recording has one seed, its own; --seeds and --first-seed are for scenarios");
  }
  const bool one_build =
      !invocation.has("--base") && !invocation.has("--head") && !invocation.has("--set");
  const bool two_files = one_build && all_recordings && files.size() == 2;
  const Builds builds{build_of(invocation, "--base"), build_of(invocation, "--head"),
                      invocation.overrides()};
  ReportFiles report(invocation, {files.begin(), files.end()});
  std::vector<Comparison> comparisons;
  if (two_files && invocation.has("--shard")) {
    throw Error("--shard: a comparison of two recordings cannot be split");
  }
  if (two_files) {
    comparisons.push_back(compare_recordings(invocation.game, files[0], files[1]));
    comparisons[0].name = files[0] + " -> " + files[1];
    comparisons[0].look = suggest_view_command(invocation, {files[1], files[0]});
  } else if (one_build && files.size() > 1 &&
             std::any_of(files.begin(), files.end(), looks_like_recording)) {
    throw Error("give two recordings to compare with each other, or --base, --head or --set");
  } else {
    if (one_build) {
      log_warning("comparing this build with itself; give --base, --head, --set or two recordings");
    }
    comparisons = compare_builds(invocation, builds, shard);
  }
  const Status status = conclude_diff(invocation, comparisons, shard);
  if (report.wanted()) {
    write_diff_reports(report, invocation, two_files ? nullptr : &builds, comparisons);
  }
  return status;
}

}  // namespace

Command diff_command() {
  Option set = options::set();
  set.help += " in the head";
  return {
      "diff",
      "Compare two builds or two recordings: what differs first, and whether it is worse",
      "--base old/lockstep scenarios/first.toml",
      {{"FILE", "", "Scenarios or recordings to run on both builds; or two recordings", true, true},
       {"--base", "COMMAND", "The build to compare with (default: this one)"},
       {"--head", "COMMAND", "The build to judge (default: this one)"},
       set,
       {"--seeds", "N", "Seeds to run each scenario on (default: 20)"},
       options::first_seed(),
       {"--tolerance", "[METRIC=]AMOUNT[%]", "A change too small to matter (default: 1%)", false,
        true},
       {"--confidence", "P", "Joint confidence level of all intervals (default: 0.95)"},
       {"--timeout", "S", "How long another build may take to answer (default: 30)"},
       options::markdown(),
       options::html(),
       options::shard(),
       options::jobs(),
       options::json()},
      diff};
}

}  // namespace lockstep
