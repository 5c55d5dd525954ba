#include "replayer/sweep/sweep.h"

#include <fmt/format.h>

#include <algorithm>

#include "recorder/input_file.h"

namespace lockstep {
namespace {

bool same_bytes(const std::filesystem::path& a, const std::filesystem::path& b) {
  return std::filesystem::is_regular_file(a) && digest_of_file(a) == digest_of_file(b);
}

class Sweeper {
 public:
  Sweeper(const Game& game, const Scenario& scenario, const SweepPlan& plan,
          const PoolOptions& options, const std::function<void(const SweepResult&)>& report)
      : game_(game), scenario_(scenario), plan_(plan), report_(report), pool_(options) {}

  void run() {
    for (const std::uint64_t seed : plan_.seeds) {
      const auto work = [&](Heartbeat& heartbeat) {
        CheckedRun checked(game_, spec_for(seed), scenario_.expectations);
        return run_checked(checked, script_factory_for(seed)(checked.run()).get(), scenario_.ticks,
                           heartbeat);
      };
      pool_.start(work, [this, seed](const JobResult& result) {
        if (const std::optional<Failure> failure = failure_in(result)) {
          save(seed, *failure);
        } else {
          report_({.runs = 1, .ticks = scenario_.ticks});
        }
      });
    }
    pool_.finish();
  }

 private:
  [[nodiscard]] RunSpec spec_for(std::uint64_t seed) const {
    RunSpec spec = scenario_.spec;
    spec.seed = seed;
    if (plan_.random_players) {
      spec.input_type = game_.input_type();
    }
    return spec;
  }

  [[nodiscard]] ScriptFactory script_factory_for(std::uint64_t seed) const {
    return [this, seed](const Run& run) {
      return plan_.random_players ? game_.random_players(run.simulation(), seed)
                                  : script_of(game_, scenario_, run);
    };
  }

  [[nodiscard]] std::filesystem::path path_for(std::uint64_t seed, int number) const {
    return plan_.folder / (number == 1 ? fmt::format("{}-{}.replay", plan_.stem, seed)
                                       : fmt::format("{}-{}.{}.replay", plan_.stem, seed, number));
  }

  void save(std::uint64_t seed, const Failure& failure) {
    std::filesystem::create_directories(plan_.folder);
    std::vector<std::filesystem::path> earlier;
    for (int number = 1; !plan_.force && exists(path_for(seed, number)); ++number) {
      earlier.push_back(path_for(seed, number));
    }
    const std::filesystem::path path = path_for(seed, static_cast<int>(earlier.size()) + 1);
    const auto file =
        std::make_shared<OutputFile>(Destination{path, plan_.force, {scenario_.inputs}});

    const auto keep = [=, this](bool recorded) {
      SweepFailure saved{seed, reason_of(failure), std::nullopt, failure.rule, failure.tick};
      if (recorded) {
        // Repeating a sweep reuses its identical files instead of adding numbered copies.
        const auto twin = std::ranges::find_if(
            earlier, [&](const auto& each) { return same_bytes(each, file->location()); });
        saved.file = twin != earlier.end() ? *twin : path;
        if (twin == earlier.end()) {
          file->commit();
        }
      }
      report_({1, failure.tick, {saved}});
    };
    start_recording(pool_, game_, spec_for(seed), script_factory_for(seed), failure, *file, keep);
  }

  const Game& game_;
  const Scenario& scenario_;
  const SweepPlan& plan_;
  const std::function<void(const SweepResult&)>& report_;
  ProcessPool pool_;
};

}  // namespace

void SweepResult::add(const SweepResult& other) {
  runs += other.runs;
  ticks += other.ticks;
  for (const SweepFailure& failure : other.failures) {
    failures.insert(std::ranges::upper_bound(failures, failure.seed, {}, &SweepFailure::seed),
                    failure);
  }
}

void sweep(const Game& game, const Scenario& scenario, const SweepPlan& plan,
           const PoolOptions& options, const std::function<void(const SweepResult&)>& report) {
  Sweeper(game, scenario, plan, options, report).run();
}

}  // namespace lockstep
