#include "replayer/sweep/sweep.h"

#include <fmt/format.h>

#include <algorithm>

#include "recorder/input_file.h"
#include "replayer/programs/program_run.h"

namespace lockstep {
namespace {

class Sweeper {
 public:
  Sweeper(const Game& game, const Scenario& scenario, const SweepPlan& plan,
          const PoolOptions& options, const std::function<void(const SweepResult&)>& report)
      : game_(game), scenario_(scenario), plan_(plan), report_(report), pool_(options) {}

  void run() {
    bool is_first = true;
    for (const std::uint64_t seed : plan_.seeds) {
      if (std::exchange(is_first, false) && !scenario_.program) {
        preload(seed);
      }
      scenario_.program ? start_program(seed) : start_game(seed);
    }
    pool_.finish();
  }

 private:
  void preload(std::uint64_t seed) const {
    try {
      game_.preload(spec_for(seed));
    } catch (const Error& /*the run will fail in the same way, and be reported*/) {
    }
  }

  /// What the job that ran a program hands back.
  struct ProgramAnswer {
    std::optional<Failure> failure;
    bool is_recorded = false;
    Tick ticks = 0;
    double seconds = 0.0;
    LOCKSTEP_FIELDS(failure, is_recorded, ticks, seconds)
  };

  void start_game(std::uint64_t seed) {
    const auto work = [&] {
      CheckedRun checked(game_, spec_for(seed), scenario_.expectations);
      return run_checked(checked, script_factory_for(seed)(checked.run()).get(), scenario_.ticks);
    };
    pool_.start(work, [this, seed](const JobResult& result) {
      if (const std::optional<Failure> failure = failure_in(result)) {
        save(seed, *failure);
      } else {
        report_game(scenario_.ticks, {});
      }
    });
  }

  void report_game(Tick ticks, std::vector<SweepFailure> failures) const {
    report_({1, ticks, std::move(failures), scenario_.rate.to_seconds(ticks)});
  }

  /// A program may not fail the same way twice, so the job records the very run that failed.
  void start_program(std::uint64_t seed) {
    const auto recording = std::make_shared<TemporaryFile>();
    const auto work = [&] { return pack(run_program_on(seed, *recording)); };
    pool_.start(work, [this, seed, recording](const JobResult& job) {
      if (!job.answer) {
        throw Error(job.what);
      }
      const auto answer = from_value<ProgramAnswer>(decode(type_of<ProgramAnswer>(), *job.answer));
      SweepResult result{1, answer.ticks, {}, answer.seconds, false};
      if (const std::optional<Failure>& failure = answer.failure) {
        SweepFailure& found = result.failures.emplace_back(describe(seed, *failure));
        try {
          if (answer.is_recorded) {
            const std::shared_ptr<OutputFile> file = open_file(seed);
            file->write(recording->read(0, recording->size()));
            found.file = publish(seed, *file);
          }
        } catch (const Error& error) {
          found.write_error = error.what();
        }
      }
      report_(result);
    });
  }

  [[nodiscard]] ProgramAnswer run_program_on(std::uint64_t seed,
                                             const TemporaryFile& recording) const {
    Scenario scenario = scenario_;
    scenario.spec.seed = seed;
    const ProgramRun run(scenario, [] {});
    const RecordResult& result = run.result();
    std::optional<Failure> failure = run.failure() ? run.failure() : run.not_finite();
    if (!failure && !result.failures.empty()) {
      failure = {rule::expectation, run.last_tick(), result.failures.front()};
    }
    if (failure && run.has_trace()) {
      OutputFile file({.path = "a temporary file", .descriptor = recording.descriptor()});
      run.record(file, failure);
      file.close();
    }
    return {failure, run.has_trace(), result.ticks, result.rate.to_seconds(run.last_tick())};
  }

  static SweepFailure describe(std::uint64_t seed, const Failure& failure) {
    return {seed, reason_of(failure), std::nullopt, failure.rule, failure.tick};
  }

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
    SweepFailure found = describe(seed, failure);
    std::shared_ptr<OutputFile> file;
    try {
      file = open_file(seed);
    } catch (const Error& error) {
      found.write_error = error.what();
      report_game(found.tick, {found});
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
      report_game(saved.tick, {saved});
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
  seconds += other.seconds;
  has_inputs = has_inputs && other.has_inputs;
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
