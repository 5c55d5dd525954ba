#include <fmt/format.h>

#include <algorithm>

#include "replayer/compare/compare_scenarios.h"
#include "replayer/peers/compare_peers.h"
#include "replayer/process/remote_runner.h"
#include "replayer/traces/ignored_paths.h"
#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/console.h"
#include "tools/app/cli/piped_input.h"
#include "tools/app/cli/replay_support.h"
#include "tools/app/cli/results/diff_options.h"
#include "tools/app/cli/results/diff_report_files.h"
#include "tools/app/cli/results/diff_results.h"
#include "tools/app/cli/run_options.h"
#include "tools/app/cli/suite_options.h"
#include "tools/app/cli/trace_options.h"
#include "tools/app/report/desync/peers_report.h"
#include "tools/app/scenario/read_scenario.h"

namespace lockstep {
namespace {

constexpr std::uint64_t default_seeds = 20;
constexpr std::uint64_t default_max_seeds = 1000;
constexpr std::uint64_t max_proof_seeds = 100'000;

/// This build runs in a process of its own when it is timed, so that its time is its own, and on a
/// suite, so that one scenario's crash or hang spares the others.
std::function<std::unique_ptr<Runner>()> build_of(const Invocation& invocation,
                                                  const std::string& option) {
  const Game& game = invocation.game;
  const ChildCommand child = build_command(invocation, option);
  if (!invocation.has(option) && !invocation.has("--cost") && !takes_a_suite(invocation)) {
    return [&game] { return local_runner(game); };
  }
  return [&game, child] { return remote_runner(game, child); };
}

/// Returns the `view` command for a comparison. There is none if the head is another build, since
/// `view` always uses this build as the head, nor for a program, which `view` never runs.
std::string view_command_for(const Invocation& invocation, const Comparison& comparison,
                             bool runs_a_program) {
  if (invocation.has("--head") || invocation.has("--reseed") || runs_a_program) {
    return {};
  }
  if (!comparison.is_of_scenario()) {
    return suggest_view_command(invocation, {comparison.name});
  }
  const std::string seed = std::to_string(comparison.seed);
  const std::string file =
      fmt::format("{}-{}.replay", std::filesystem::path(comparison.name).stem().string(), seed);
  return invocation.suggest(with_options({"record", comparison.name, "--seed", seed, "-o", file},
                                         invocation, {"--seconds", "--random"})) +
         " && " + suggest_view_command(invocation, {file});
}

void apply_trace_options(Scenario& scenario, const std::string& file,
                         const Invocation& invocation) {
  if (scenario.program) {
    static_cast<void>(overrides_for(scenario, invocation));
    ScenarioProgram& program = *scenario.program;
    std::ranges::copy(invocation.texts("--ignore"), std::back_inserter(program.ignore));
    static_cast<void>(IgnoredPaths(program.ignore));
    program.epsilon = epsilon_of(invocation).value_or(program.epsilon);
  } else if (invocation.has("--ignore") || invocation.has("--epsilon")) {
    throw Error("--ignore and --epsilon are for traces and programs, and " + file + " is neither");
  }
}

/// Reads every scenario before the long work begins. A recording has no entry.
std::map<std::string, Scenario> read_scenarios(const Invocation& invocation,
                                               std::vector<std::string>& files) {
  std::map<std::string, Scenario> scenarios;
  if (takes_a_suite(invocation)) {
    const std::vector<std::string> folders = std::exchange(files, {});
    for (SuiteEntry& entry :
         read_suite(invocation.game, invocation.text("--root").value_or(""), folders)) {
      if (!entry.error.empty()) {
        throw Error(entry.error);
      }
      if (entry.scenario) {
        scenarios[files.emplace_back(entry.file)] = std::move(*entry.scenario);
      }
    }
  }
  for (const std::string& file : files) {
    if (!looks_like_stored_run(file) && !scenarios.contains(file)) {
      scenarios[file] = read_scenario(invocation.game, file);
    }
  }
  for (auto& [file, scenario] : scenarios) {
    scenario = with_run_options(std::move(scenario), invocation);
    apply_trace_options(scenario, file, invocation);
  }
  if (invocation.has("--random") && !scenarios.empty()) {  // or a suite would call each broken
    const Run run(invocation.game, scenarios.begin()->second.spec);
    static_cast<void>(random_players_of(invocation.game, run, 0));
  }
  return scenarios;
}

/// Shards divide the work by recording, by the scenarios of a suite, and by the seeds of any other
/// scenario.
std::vector<Comparison> compare_builds(const Invocation& invocation, const Builds& builds,
                                       const std::vector<std::string>& files,
                                       const std::map<std::string, Scenario>& scenarios,
                                       const Shard& shard) {
  ComparisonPlan plan{
      criteria_of(invocation), takes_a_suite(invocation),
      invocation.whole("--max-seeds", 1, max_proof_seeds).value_or(default_max_seeds),
      invocation.jobs()};
  plan.begin_round = [](std::size_t pairs) {
    return [progress = std::make_shared<Progress>("comparing", pairs)] { progress->advance(); };
  };
  std::vector<ScenarioSeeds> work;
  std::map<std::string, Comparison> results;
  std::size_t piece = 0;
  for (const std::string& file : files) {
    if (!scenarios.contains(file)) {
      if (shard.takes(piece++)) {
        const std::size_t repeats = seeds_of(invocation, {}, default_seeds).size();
        results[file] = compare_on_recording(builds, file, plan.criteria, repeats);
      }
      continue;
    }
    std::vector<std::uint64_t> seeds = seeds_of(invocation, scenarios.at(file), default_seeds);
    seeds.resize(invocation.has("--max-seeds") ? std::min(seeds.size(), plan.max_seeds)
                                               : seeds.size());
    std::erase_if(seeds, [&](auto) { return !shard.takes(plan.is_suite ? piece : piece++); });
    piece += plan.is_suite ? 1 : 0;
    if (!seeds.empty()) {
      work.push_back({file, &scenarios.at(file), seeds});
    }
  }
  for (Comparison& comparison : compare_scenarios(builds, work, plan)) {
    results[comparison.name] = comparison;
  }
  std::vector<Comparison> comparisons;
  for (const std::string& file : files) {
    if (results.contains(file)) {
      Comparison& comparison = comparisons.emplace_back(std::move(results.extract(file).mapped()));
      comparison.name = file;
      const bool runs_a_program = scenarios.contains(file) && scenarios.at(file).program;
      comparison.look = view_command_for(invocation, comparison, runs_a_program);
      if (!runs_a_program && !invocation.has("--reseed") && !has_one_build(invocation)) {
        comparison.blame = suggest_blame_command(
            invocation, file,
            comparison.is_of_scenario() ? std::optional(comparison.seed) : std::nullopt);
      }
    }
  }
  return comparisons;
}

Status diff_files(const Invocation& invocation, const std::vector<std::string>& files) {
  if (invocation.has("--shard")) {
    throw Error("--shard: a comparison of two recordings or traces cannot be split");
  }
  ReportFiles report(invocation, {files.begin(), files.end()});
  const auto [base, head] =
      open_stored_runs(invocation.game, files[0], files[1], {invocation.texts("--ignore")});
  std::vector comparisons{
      compare_stored_runs(invocation.game, *base, *head, epsilon_of(invocation).value_or(0.0))};
  comparisons[0].name = files[0] + " -> " + files[1];
  comparisons[0].look = suggest_view_command(invocation, {files[1], files[0]});
  if (!base->header().is_trace && base->header().game == invocation.game.name() &&
      !comparisons[0].inputs && comparisons[0].setup.empty() && comparisons[0].tuning.empty()) {
    comparisons[0].blame = suggest_blame_command(invocation, files[0]);
  }
  const Status status = conclude_diff(invocation, comparisons, Shard());
  if (report.wanted()) {
    write_diff_reports(report, invocation, nullptr, {}, comparisons);
  }
  return status;
}

Status diff_peers(const Invocation& invocation, const std::vector<std::string>& files) {
  check_peer_options(invocation);
  std::ranges::for_each(files, spool_pipe);
  check_peer_files(files);
  const PeerComparison peers = compare_peers(invocation.game, files, {invocation.texts("--ignore")},
                                             epsilon_of(invocation).value_or(0.0));
  std::vector<std::string> viewed = files_to_view(peers);
  viewed.insert(viewed.begin(), "--peers");
  invocation.report(peers_json(peers), peers_text(peers, suggest_view_command(invocation, viewed)));
  return peers.verdict != Verdict::identical ? Status::differs
         : peers.is_complete()               ? Status::passed
                                             : Status::incomplete;
}

Status diff(const Invocation& invocation) {
  spool_piped_runs(invocation);
  std::vector<std::string> files = invocation.texts("FILE");
  if (invocation.has("--peers")) {
    return diff_peers(invocation, files);
  }
  if (files.size() == 2) {  // perhaps traces, which may be gzipped or begin with other output
    std::ranges::for_each(files, spool_pipe);
  }
  check_diff_options(invocation);
  std::vector<std::string> deciding = diff_run_options();
  deciding.emplace_back("FILE");
  Shard shard(invocation, "diff", deciding);
  const bool one_build = has_one_build(invocation);
  const auto recordings = std::ranges::count_if(files, looks_like_recording);
  const std::map<std::string, Scenario> scenarios = read_scenarios(invocation, files);
  check_margins(invocation, scenarios);
  if (compares_two_files(invocation)) {
    return diff_files(invocation, files);
  }
  if (recordings > 0 && (invocation.has("--ignore") || invocation.has("--epsilon"))) {
    throw Error("--ignore and --epsilon are for two traces, or for scenarios that run a program");
  }
  if (one_build && recordings > 0 && files.size() > 1) {
    throw Error("give two recordings to compare with each other, or --base, --head or --set");
  }
  if (one_build) {
    log_warning("comparing this build with itself; give --base, --head, --set or two recordings");
  }
  std::vector<std::filesystem::path> inputs;
  for (const std::string& file : files) {
    const std::vector<std::filesystem::path> read = scenarios.contains(file)
                                                        ? files_of(scenarios.at(file))
                                                        : std::vector<std::filesystem::path>{file};
    shard.depend_on(file, read);
    inputs.insert(inputs.end(), read.begin(), read.end());
  }
  const Builds builds{
      invocation.game,           build_of(invocation, "--base"), build_of(invocation, "--head"),
      invocation.overrides(),    invocation.has("--reseed"),     invocation.has("--cost"),
      invocation.text("--base"), invocation.text("--head")};
  ReportFiles report(invocation, inputs);
  std::vector<Comparison> comparisons = compare_builds(invocation, builds, files, scenarios, shard);
  const Status status = conclude_diff(invocation, comparisons, shard);
  if (report.wanted()) {
    write_diff_reports(report, invocation, &builds, scenarios, comparisons);
  }
  return status;
}

}  // namespace

Command diff_command() {
  Option set = options::set();
  set.help += " in the head";
  return {
      "diff",
      "Compare two builds, recordings or traces: what differs first, and whether it is worse",
      "--base old/lockstep scenarios/first.toml --prove",
      {{"FILE", "",
        "Scenarios, folders of them or recordings to run on both builds (default: every "
        "scenario); or two recordings or traces",
        false, true},
       {"--peers", "",
        "The files are of one match: compare the ticks they share, name the odd one"},
       {"--base", "COMMAND", "The build or program to compare with (default: this one)"},
       {"--head", "COMMAND", "The build or program to judge (default: this one)"},
       set,
       {"--seeds", "N", "Seeds to run each scenario on, or to begin a proof with (default: 20)"},
       options::first_seed(),
       {"--prove", "", "Add seeds until every metric is shown to be no worse, or one is worse"},
       {"--max-seeds", "N", "The most seeds that a proof spends on a scenario (default: 1000)"},
       {"--cost", "", "Also compare the processor time of a tick and of each system"},
       options::random(),
       options::seconds(),
       {"--reseed", "", "Give the head other seeds, to see what noise alone does"},
       {"--margin,--tolerance", "[METRIC=]AMOUNT[%]",
        "A loss too small to matter (default: the game's)", false, true},
       {"--confidence", "P", "The confidence level (default: 0.95)"},
       options::ignore(),
       options::epsilon(),
       {"--timeout", "S", "How long another build may take to answer (default: 30)"},
       options::root(),
       options::markdown(),
       options::html(),
       options::shard(),
       options::jobs(),
       options::json()},
      diff};
}

}  // namespace lockstep
