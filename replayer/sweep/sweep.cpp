#include "replayer/sweep/sweep.h"

#include <fmt/format.h>

#include <algorithm>

#include "recorder/input_file.h"

namespace lockstep {
namespace {

class Sweeper {
 public:
  Sweeper(const Game& game, const Scenario& scenario, const SweepPlan& plan,
          const PoolOptions& options, const std::function<void(const SweepResult&)>& report)
      : game_(game), scenario_(scenario), plan_(plan), report_(report), pool_(options) {}

  void run() {
    for (const std::uint64_t seed : plan_.seeds) {
      const auto work = [&] {
        CheckedRun checked(game_, spec_for(seed), scenario_.expectations);
        return run_checked(checked, script_factory_for(seed)(checked.run()).get(), scenario_.ticks);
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

  /// Gives the file the first free number. Repeating a sweep reuses its identical files instead.
  [[nodiscard]] std::filesystem::path publish(std::uint64_t seed, OutputFile& file) const {
    file.close();
    if (plan_.replacing.force) {
      file.publish();
      return path_for(seed, 1);
    }
    for (int number = 1;; ++number) {
      std::filesystem::path path = path_for(seed, number);
      if (file.publish_as_new(path) || same_bytes(path, file.location())) {
        return path;
      }
    }
  }

  [[nodiscard]] std::shared_ptr<OutputFile> open_file(std::uint64_t seed) const {
    if (std::error_code failure; !create_directories(plan_.folder, failure) && failure) {
      throw Error(
          fmt::format("{}: cannot make this folder: {}", plan_.folder.string(), failure.message()));
    }
    int number = 1;
    while (!plan_.replacing.force && exists(symlink_status(path_for(seed, number)))) {
      ++number;
    }
    Destination destination = plan_.replacing;
    destination.path = path_for(seed, number);
    destination.force = true;  // another sweep may take the name now; `publish` looks again
    return std::make_shared<OutputFile>(destination);
  }

  /// Reports the failure, whether or not its recording can be written.
  void save(std::uint64_t seed, const Failure& failure) {
    SweepFailure found{seed, reason_of(failure), std::nullopt, failure.rule, failure.tick};
    std::shared_ptr<OutputFile> file;
    try {
      file = open_file(seed);
    } catch (const Error& error) {
      found.write_error = error.what();
      report_({1, found.tick, {found}});
      return;
    }
    const auto keep = [found, file, this](const JobResult& result) {
      SweepFailure saved = found;
      try {
        if (was_recorded(result)) {
          saved.file = publish(saved.seed, *file);
        }
      } catch (const Error& error) {
        saved.write_error = error.what();
      }
      report_({1, saved.tick, {saved}});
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
