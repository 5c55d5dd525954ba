#include "tools/app/cli/commands/sweep.h"

#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/console.h"
#include "tools/app/cli/isolation.h"
#include "tools/app/cli/outputs.h"
#include "tools/app/cli/run_options.h"
#include "tools/app/report/sweep_report.h"

namespace lockstep {
namespace {

Status report_sweep(const Invocation& invocation, const SweepResult& result, const Shard& shard) {
  Value json = sweep_json(result);
  shard.add_to(json, result);
  invocation.report(json, sweep_text(result, invocation.suggest({})));
  Status status = result.failures.empty() ? Status::passed : Status::differs;
  for (const SweepFailure& failure : result.failures) {
    if (failure.write_error) {
      log_error(*failure.write_error);
      status = Status::unusable;
    }
  }
  return status;
}

SweepPlan plan_of(const Invocation& invocation, const Scenario& scenario, const Shard& shard) {
  SweepPlan plan{.seeds = shard.share_of(seeds_of(invocation, scenario, 1)),
                 .random_players = invocation.has("--random"),
                 .folder = invocation.text("--output").value_or("failures"),
                 .stem = std::filesystem::path(*invocation.text("SCENARIO")).stem().string(),
                 .replacing = output_of(invocation, FileKind::recording, files_of(scenario))};
  if (plan.folder.empty() || (exists(plan.folder) && !is_directory(plan.folder))) {
    throw Error("--output: expected a folder, found '" + plan.folder.string() + "'");
  }
  return plan;
}

/// Throws if the sweep is asked for wrongly. A game that crashes here fails each seed later.
void check_start(const Invocation& invocation, const Scenario& scenario) {
  const Game& game = game_of(scenario, invocation.game);
  const auto start = [&] {
    try_to_start(invocation);
    if (invocation.has("--random") && !game.random_players(*game.start(scenario.spec), 0)) {
      throw Error("--random: this game has no random players");
    }
    return true;
  };
  Isolation isolation(invocation);
  isolation.start(start, [](const Outcome<bool>& outcome) {
    if (outcome.error) {
      throw Error(*outcome.error);
    }
  });
  isolation.finish();
}

Status sweep_seeds(const Invocation& invocation) {
  Shard shard(invocation, "sweep",
              {"--seeds", "--first-seed", "--seconds", "--set", "--random", "--invariants-only"});
  Scenario scenario = scenario_of(invocation);
  shard.depend_on("the scenario", files_of(scenario));
  for (const std::string& line : commands_never_run(scenario)) {
    log_warning(line);
  }
  if (invocation.has("--invariants-only")) {
    scenario.expectations = {};
  }
  const SweepPlan plan = plan_of(invocation, scenario, shard);
  const PoolOptions options = pool_options_of(invocation);
  check_start(invocation, scenario);
  catch_interrupts();
  SweepResult result;
  try {
    Progress progress("sweeping", plan.seeds.size());
    sweep(invocation.game, scenario, plan, options, [&](const SweepResult& run) {
      result.add(run);
      progress.advance();
    });
  } catch (const Interrupted&) {
    log_error("interrupted; the report covers the runs that finished");
    report_sweep(invocation, result, Shard());
    return Status::interrupted;
  } catch (const std::runtime_error&) {
    if (result.runs > 0) {
      report_sweep(invocation, result, Shard());
    }
    throw;
  }
  return report_sweep(invocation, result, shard);
}

}  // namespace

Status merge_sweep(const Invocation& invocation, const AllShards& shards) {
  SweepResult whole;
  for (const SweepResult& share : shards.results_as<SweepResult>()) {
    whole.add(share);
  }
  return report_sweep(invocation, whole, Shard());
}

Command sweep_command() {
  return {"sweep",
          "Run a scenario on many seeds, check invariants at every tick, and save each failure",
          "scenarios/first.toml --seeds 100 --random --invariants-only",
          {{"SCENARIO", "", "A TOML scenario", true},
           {"--seeds", "N", "Seeds to run it on", true},
           options::first_seed(),
           {"-o,--output", "DIR", "Where failures are saved (default: failures)"},
           options::random(),
           {"--invariants-only", "", "Do not check the scenario's expectations"},
           options::seconds(),
           options::set(),
           options::tick_timeout(),
           {"--force", "", "Replace an earlier failure of the same name, instead of numbering"},
           options::shard(),
           options::jobs(),
           options::json()},
          sweep_seeds};
}

}  // namespace lockstep
