#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "replayer/child_runner.h"
#include "tools/cli/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/diff_review.h"
#include "tools/cli/replaying.h"
#include "tools/report/diff_report.h"
#include "tools/scenario/read_scenario.h"

namespace lockstep {
namespace {

constexpr double default_timeout = 30.0;  ///< s
constexpr std::uint64_t default_seeds = 20;
constexpr std::uint64_t most_seeds = 100'000;
constexpr std::uint64_t last_seed = std::numeric_limits<std::uint64_t>::max();

std::function<std::unique_ptr<Runner>()> build_of(const Invocation& invocation,
                                                  const std::string& option) {
  const Game& game = invocation.game;
  ChildCommand child{invocation.text(option).value_or("")};
  const double seconds = invocation.number("--timeout").value_or(default_timeout);
  check_range(seconds, 0.001, max_seconds, "--timeout");
  child.timeout = std::chrono::milliseconds(static_cast<std::int64_t>(seconds * 1000));
  if (!invocation.has(option)) {
    return [&game] { return local_runner(game); };
  }
  if (child.command.find_first_not_of(" \t\n") == std::string::npos) {
    throw Error(option + ": expected the command that starts a build, found nothing");
  }
  return [&game, child] { return child_runner(game, child); };
}

/// `[METRIC=]AMOUNT[%]`
void add_tolerance(const std::string& setting, Criteria& criteria) {
  const std::size_t equals = setting.rfind('=');
  const std::string name = setting.substr(0, equals == std::string::npos ? 0 : equals);
  std::string_view written = std::string_view(setting).substr(equals + 1);
  const bool relative = written.ends_with('%');
  written.remove_suffix(relative ? 1 : 0);
  const std::optional<double> amount = parse_number(written);
  if (!amount || *amount < 0 || (name.empty() && !relative && *amount != 0)) {
    throw Error(fmt::format(
        "--tolerance {}: expected a share such as 2%, or a metric's own such as jerk_p99=0.5",
        setting));
  }
  const std::string figure = name.substr(name.rfind('.') + 1);
  const std::vector<std::string_view> figures = compared_figures();
  if (!name.empty() && std::find(figures.begin(), figures.end(), figure) == figures.end()) {
    throw Error("--tolerance: " + unknown_name("metric", figure, figures));
  }
  criteria.tolerances[name] = {relative ? *amount / 100 : *amount, relative};
}

Criteria criteria_of(const Invocation& invocation) {
  Criteria criteria;
  criteria.confidence = invocation.number("--confidence").value_or(criteria.confidence);
  check_range(criteria.confidence, 0.5, 0.999999, "--confidence");
  for (const std::string& setting : invocation.texts("--tolerance")) {
    add_tolerance(setting, criteria);
  }
  return criteria;
}

/// A kind is known only once it has been seen, so a slip in its name is caught afterwards.
void warn_of_unused(const Criteria& criteria, const std::vector<Comparison>& comparisons) {
  auto unused = criteria.tolerances;
  for (const Comparison& comparison : comparisons) {
    for (const MetricChange& metric : comparison.judgement.metrics) {
      unused.erase(metric.name);
    }
  }
  for (const auto& [name, tolerance] : unused) {
    if (name.find('.') != std::string::npos) {
      log_warning("--tolerance: no run has the metric " + name);
    }
  }
}

Comparison on_seeds(const Invocation& invocation, const Builds& builds, const Scenario& scenario,
                    const std::string& name) {
  std::vector<std::uint64_t> seeds(
      invocation.whole("--seeds", 1, most_seeds).value_or(default_seeds));
  std::iota(seeds.begin(), seeds.end(),
            invocation.whole("--first-seed", 0, last_seed).value_or(scenario.spec.seed));
  Progress progress(name, seeds.size());
  return compare_on_seeds(builds, scenario,
                          {seeds, invocation.jobs(), [&] { progress.advance(); }});
}

/// The head is this build in `view`, so there is nothing to suggest for another.
std::string look_at(const Invocation& invocation, const Comparison& comparison) {
  if (invocation.has("--head")) {
    return {};
  }
  if (comparison.pairs.empty()) {
    return suggest_look(invocation, {comparison.name});
  }
  const std::string seed = std::to_string(comparison.seed);
  const std::string file =
      fmt::format("{}-{}.replay", std::filesystem::path(comparison.name).stem().string(), seed);
  return invocation.suggest({"record", comparison.name, "--seed", seed, "-o", file}) + " && " +
         suggest_look(invocation, {file});
}

std::vector<Comparison> compare_builds(const Invocation& invocation, const Builds& builds,
                                       const std::vector<std::string>& files) {
  std::map<std::string, Scenario> scenarios;  // all are read before the long work begins
  for (const std::string& file : files) {
    if (!names_a_recording(file)) {
      scenarios.emplace(file, read_scenario(invocation.game, file));
    }
  }
  std::vector<Comparison> comparisons;
  for (const std::string& file : files) {
    comparisons.push_back(scenarios.contains(file)
                              ? on_seeds(invocation, builds, scenarios.at(file), file)
                              : compare_on_recording(invocation.game, builds, file));
    comparisons.back().name = file;
    comparisons.back().look = look_at(invocation, comparisons.back());
  }
  return comparisons;
}

Status status_of(const Comparison& comparison) {
  const DiffVerdict verdict = comparison.judgement.verdict;
  if (verdict >= DiffVerdict::diverged || verdict == DiffVerdict::state_only) {
    return Status::differs;
  }
  return comparison.damage.empty() ? Status::passed : Status::incomplete;
}

Status diff(const Invocation& invocation) {
  const std::vector<std::string>& files = invocation.texts("FILE");
  const Criteria criteria = criteria_of(invocation);
  const bool all_recordings = std::all_of(files.begin(), files.end(), names_a_recording);
  if (all_recordings && (invocation.has("--seeds") || invocation.has("--first-seed"))) {
    log_warning("a recording has one seed, its own; --seeds and --first-seed are for scenarios");
  }
  const bool one_build =
      !invocation.has("--base") && !invocation.has("--head") && !invocation.has("--set");
  const bool two_files = one_build && all_recordings && files.size() == 2;
  const Builds builds{build_of(invocation, "--base"), build_of(invocation, "--head"),
                      invocation.overrides()};
  ReviewFiles review(invocation, {files.begin(), files.end()});
  std::vector<Comparison> comparisons;
  if (two_files) {
    comparisons.push_back(compare_recordings(invocation.game, files[0], files[1]));
    comparisons[0].name = files[0] + " -> " + files[1];
    comparisons[0].look = suggest_look(invocation, {files[1], files[0]});
  } else if (one_build && files.size() > 1 &&
             std::any_of(files.begin(), files.end(), names_a_recording)) {
    throw Error("give two recordings to compare with each other, or --base, --head or --set");
  } else {
    if (one_build) {
      log_warning("comparing this build with itself; give --base, --head, --set or two recordings");
    }
    comparisons = compare_builds(invocation, builds, files);
  }
  judge_together(comparisons, criteria);
  warn_of_unused(criteria, comparisons);
  invocation.report(diff_json(comparisons, criteria), diff_text(comparisons, criteria));
  if (review.wanted()) {
    write_diff_review(review, invocation, two_files ? nullptr : &builds, comparisons, criteria);
  }
  Status status = Status::passed;
  for (const Comparison& comparison : comparisons) {
    status = worse_of(status, status_of(comparison));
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
      "--base old/lockstep scenarios/junction-16.toml",
      {{"FILE", "", "Scenarios or recordings to run on both builds; or two recordings", true, true},
       {"--base", "COMMAND", "The build to compare with (default: this one)"},
       {"--head", "COMMAND", "The build to judge (default: this one)"},
       set,
       {"--seeds", "N", "Seeds to run each scenario on (default: 20)"},
       {"--first-seed", "N", "The first of them (default: the scenario's)"},
       {"--tolerance", "[METRIC=]AMOUNT[%]", "A change too small to matter (default: 1%)", false,
        true},
       {"--confidence", "P", "That all intervals hold together (default: 0.95)"},
       {"--timeout", "S", "How long another build may take to answer (default: 30)"},
       options::markdown(),
       options::html(),
       options::jobs(),
       options::json()},
      diff};
}

}  // namespace lockstep
