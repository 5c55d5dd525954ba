#include "tools/app/cli/goldens/staged_goldens.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "recorder/float_environment.h"
#include "recorder/golden_tuning.h"
#include "replayer/text/text_file.h"
#include "tools/app/cli/goldens/golden_files.h"
#include "tools/app/cli/isolation.h"
#include "tools/app/cli/outputs.h"
#include "tools/app/cli/seed_runs.h"
#include "tools/app/report/crash_report.h"
#include "tools/app/report/recording_report.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

/// What the process that checked a golden hands back.
struct GoldenFinding {
  GoldenStatus standing = GoldenStatus::identical;
  std::vector<std::string> reasons;
  std::vector<std::string> failures;
  bool outdated = false;
  bool older_layout = false;
  bool older_metrics = false;
  LOCKSTEP_FIELDS(standing, reasons, failures, outdated, older_layout, older_metrics)
};

[[noreturn]] void stop_at(const SuiteEntry& entry, std::string_view cause) {
  throw Error(fmt::format("{}: {}\nNo golden was changed.", entry.name, cause));
}

void open_staged(std::optional<OutputFile>& file, FileKind kind, const fs::path& path) {
  if (fs::is_symlink(path)) {
    throw Error(
        fmt::format("{} is a symbolic link to {}, which would be overwritten; delete the link",
                    path.string(), fs::read_symlink(path).string()));
  }
  fs::create_directories(path.parent_path());
  file.emplace(destination_for(kind, path, true, {}));
}

/// A file that cannot be read as text may mention anything.
bool mentions(const fs::path& file, const std::string& word) {
  try {
    return read_text_file(file).find(word) != std::string::npos;
  } catch (const Error&) {
    return true;
  }
}

class Stager {
 public:
  Stager(const Invocation& invocation, const std::vector<SuiteEntry>& suite)
      : invocation_(invocation),
        suite_(suite),
        findings_(suite.size()),
        staged_(suite.size()),
        progress_("accepting", 2 * ticks_in(suite)),
        isolation_(invocation, &progress_) {}

  std::vector<StagedGolden> stage() {
    for (std::size_t index = 0; index < suite_.size(); ++index) {
      if (suite_[index].scenario && suite_[index].scenario->seeds) {
        check_seeds(index);
      }
    }
    for (const auto step : {&Stager::check, &Stager::record, &Stager::summarize}) {
      for (std::size_t index = 0; index < suite_.size(); ++index) {
        const std::optional<Scenario>& scenario = suite_[index].scenario;
        if (scenario && !scenario->seeds && staged_[index].standing != GoldenStatus::crashed) {
          (this->*step)(index);
        }
      }
      isolation_.finish();
    }
    return std::move(staged_);
  }

 private:
  /// Runs `action`, and puts the scenario's name before any `Error`.
  void for_entry(std::size_t index, const std::function<void()>& action) const {
    try {
      action();
    } catch (const Error& error) {
      stop_at(suite_[index], error.what());
    }
  }

  [[nodiscard]] std::string crash_text(const Failure& crash, std::size_t index,
                                       const std::string& circumstance = {}) const {
    return crash_headline(crash, known_rate(*suite_[index].scenario)) + circumstance +
           stderr_text(crash.what);
  }

  /// Returns the answer, or notes the crash as a failure.
  template <class Answer>
  std::optional<Answer> answer_in(const Outcome<Answer>& outcome, std::size_t index) {
    if (outcome.error) {
      stop_at(suite_[index], *outcome.error);
    }
    if (outcome.crash) {
      staged_[index].standing = GoldenStatus::crashed;
      staged_[index].failures = {crash_text(*outcome.crash, index)};
    }
    return outcome.answer;
  }

  void check_seeds(std::size_t index) {
    start_seed_runs(isolation_, invocation_.game, suite_[index], {},
                    [this, index](const SeedCheck& seeds) {
                      const GoldenCheck& found = seeds.check;
                      if (found.standing == GoldenStatus::error) {
                        stop_at(suite_[index], found.reasons.front());
                      }
                      staged_[index].standing = found.standing;
                      staged_[index].failures = found.failures;
                      if (seeds.crash) {
                        staged_[index].failures = {
                            crash_text(*seeds.crash, index, ", " + found.reasons.front())};
                      }
                    });
  }

  void check(std::size_t index) {
    const auto work = [&] {
      const GoldenCheck found = check_entry(invocation_.game, suite_[index], {});
      return GoldenFinding{found.standing,        found.reasons,      found.failures,
                           found.needs_renewal(), found.older_layout, found.older_metrics};
    };
    isolation_.start(work, [this, index](const Outcome<GoldenFinding>& outcome) {
      if (const std::optional<GoldenFinding> found = answer_in(outcome, index)) {
        findings_[index] = *found;
        staged_[index].standing = found->standing;
        staged_[index].older_layout = found->older_layout;
        staged_[index].older_metrics = found->older_metrics;
        staged_[index].failures = found->failures;
      }
    });
  }

  void record(std::size_t index) {
    const SuiteEntry& entry = suite_[index];
    const GoldenFinding& found = findings_[index];
    std::optional<OutputFile>& file = staged_[index].golden;
    if (!found.outdated && !found.older_layout && !found.older_metrics &&
        !invocation_.has("--force")) {
      return;
    }
    for_entry(index, [&] {
      protect_inputs(entry, found);
      open_staged(file, FileKind::recording, entry.golden);
    });
    const auto work = [&] {
      const RecordResult result =
          record_golden(invocation_.game, *entry.scenario, *file, throw_if_interrupted);
      if (const std::string floats = unusual_floats(game_of(*entry.scenario, invocation_.game));
          !floats.empty()) {
        log_warning(fmt::format("{}: {}; its golden may fail without that", entry.name, floats));
      }
      std::ranges::for_each(result.warnings, log_warning);
      return result.failures;
    };
    isolation_.start(work, [this, index](const Outcome<std::vector<std::string>>& outcome) {
      if (const auto failures = answer_in(outcome, index)) {
        staged_[index].failures = *failures;
      }
      for_entry(index, [&] { staged_[index].golden->close(); });
    });
  }

  void summarize(std::size_t index) {
    StagedGolden& staged = staged_[index];
    const fs::path& golden = suite_[index].golden;
    for_entry(index, [&] {
      const std::string text = golden_text(staged.golden ? staged.golden->location() : golden);
      if (summary_mismatch(summary_path(golden), text)) {
        open_staged(staged.text, FileKind::summary, summary_path(golden));
        staged.text->write(text);
        staged.text->close();
      }
    });
  }

  /// A golden that a scenario takes its inputs from is renewed only with the same run.
  void protect_inputs(const SuiteEntry& entry, const GoldenFinding& found) {
    if (found.standing != GoldenStatus::stale && found.standing != GoldenStatus::error) {
      return;
    }
    if (!project_) {
      project_ = read_suite(invocation_.game, invocation_.text("--root").value_or(""), {});
    }
    for (const SuiteEntry& user : *project_) {
      if (!user.error.empty() && mentions(user.file, entry.golden.filename())) {
        throw Error(fmt::format("{} may hold the inputs of '{}', so mend that scenario first: {}",
                                entry.golden.string(), user.name, user.error));
      }
      if (std::error_code ignored;
          user.scenario && fs::equivalent(user.scenario->inputs, entry.golden, ignored)) {
        throw Error(fmt::format(
            "{0} holds the inputs of '{1}', and would be overwritten by another run: {2}\n"
            "Undo that edit; or copy the file out of goldens/, and name the copy in `inputs`; or "
            "make a scenario that matches it: {3}",
            entry.golden.string(), user.name, fmt::join(found.reasons, "; "),
            invocation_.suggest({"accept", "NEW-NAME", "--from", entry.golden})));
      }
    }
  }

  const Invocation& invocation_;
  const std::vector<SuiteEntry>& suite_;
  std::optional<std::vector<SuiteEntry>> project_;  ///< every scenario, selected or not
  std::vector<GoldenFinding> findings_;
  std::vector<StagedGolden> staged_;
  Progress progress_;
  Isolation isolation_;  ///< last, so that its processes end before their files are removed
};

}  // namespace

void StagedGolden::publish() {
  for (std::optional<OutputFile>* file : {&text, &golden}) {
    if (*file) {
      (*file)->publish();
    }
  }
}

void stage_tuning(std::optional<OutputFile>& file, const Game& game, const fs::path& folder) {
  const fs::path path = folder / golden_tuning_file;
  const std::string text = golden_tuning_text(values_of(game.tuning({})));
  if (summary_mismatch(path, text)) {
    open_staged(file, FileKind::summary, path);
    file->write(text);
    file->close();
  }
}

std::vector<StagedGolden> stage_goldens(const Invocation& invocation,
                                        const std::vector<SuiteEntry>& suite) {
  for (const SuiteEntry& entry : suite) {
    if (!entry.error.empty()) {
      throw Error(entry.error);
    }
  }
  return Stager(invocation, suite).stage();
}

}  // namespace lockstep
