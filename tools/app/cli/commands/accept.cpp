#include <fmt/format.h>

#include "replayer/process/parallel.h"
#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/console.h"
#include "tools/app/cli/folder_lock.h"
#include "tools/app/cli/suite_options.h"
#include "tools/app/report/gate_report.h"
#include "tools/app/report/json.h"
#include "tools/app/report/plain_text.h"
#include "tools/app/report/recording_report.h"
#include "tools/app/scenario/text_file.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

/// A scenario's new golden files, written to disk but not yet renamed into place.
struct StagedGolden {
  GoldenStatus standing = GoldenStatus::no_scenario;
  std::vector<std::string> failures;
  std::optional<OutputFile> golden;
  std::optional<OutputFile> text;
};

/// Whether `file` already contains `text`. Line endings are ignored, since git may convert them.
bool file_has_text(const fs::path& file, const std::string& text) {
  try {
    return read_text_file(file) == text;
  } catch (const Error&) {
    return false;
  }
}

void prepare(const Game& game, const SuiteEntry& entry, Progress& progress, StagedGolden& renewal) {
  const Scenario& scenario = *entry.scenario;
  const auto each_tick = [&] {
    throw_if_interrupted();
    progress.advance();
  };
  const GoldenCheck check = check_golden(game, scenario, entry.golden, {}, each_tick);
  renewal.standing = check.standing;
  renewal.failures = check.failures;
  if (check.needs_renewal()) {
    fs::create_directories(entry.golden.parent_path());
    Capture capture(game, scenario.spec, renewal.golden.emplace(Destination{entry.golden, true}),
                    FlushPolicy::scripted);
    const auto keep_going = [&](Tick /*tick*/) {
      each_tick();
      return true;
    };
    renewal.failures = record_scenario(game, scenario, capture, keep_going).failures;
  }
  const std::string text = golden_text(renewal.golden ? renewal.golden->location() : entry.golden);
  const fs::path text_path = fs::path(entry.golden).replace_extension(".txt");
  if (!file_has_text(text_path, text)) {
    renewal.text.emplace(Destination{text_path, true}).write(text);
    renewal.text->close();
  }
}

std::vector<StagedGolden> prepare_all(const Invocation& invocation,
                                      const std::vector<SuiteEntry>& suite) {
  for (const SuiteEntry& entry : suite) {
    if (!entry.error.empty()) {
      throw Error(entry.error);
    }
  }
  std::vector<StagedGolden> renewals(suite.size());
  Progress progress("accepting", ticks_in(suite));
  for_each_index(suite.size(), invocation.jobs(), [&](std::size_t index) {
    try {
      if (suite[index].scenario) {
        prepare(invocation.game, suite[index], progress, renewals[index]);
      }
    } catch (const Error& error) {
      throw Error(fmt::format("{}: {}\nNo golden was changed.", suite[index].name, error.what()));
    }
  });
  return renewals;
}

std::string action_on(const StagedGolden& renewal, bool refused) {
  if (!renewal.failures.empty()) {
    return "refused";
  }
  if (!renewal.golden && !renewal.text) {
    return "unchanged";
  }
  if (refused) {
    return "held-back";
  }
  if (!renewal.golden) {
    return "summary-renewed";
  }
  return renewal.standing == GoldenStatus::no_golden ? "created" : "renewed";
}

/// Publishes the recording last. If `accept` is killed between the two files, the gate fails on the
/// old recording until `accept` is run again.
void publish(StagedGolden& renewal) {
  for (std::optional<OutputFile>* file : {&renewal.text, &renewal.golden}) {
    if (*file) {
      (*file)->publish();
    }
  }
}

Status accept(const Invocation& invocation) {
  const fs::path root = fs::path(".") / invocation.text("--root").value_or("");
  // Before the scenarios are read: one may take its inputs from a golden.
  const FolderLock lock(root, [] { log_info("waiting for another `accept` in this folder"); });
  const std::vector<SuiteEntry> suite = suite_of(invocation);
  if (lock.held()) {
    remove_abandoned_files(root / "goldens");
  } else {
    log_warning("this folder cannot be locked; run only one `accept` in it at a time");
  }
  catch_interrupts();
  std::vector<StagedGolden> renewals = prepare_all(invocation, suite);
  const bool refused = std::any_of(renewals.begin(), renewals.end(),
                                   [](const StagedGolden& each) { return !each.failures.empty(); });
  std::uint64_t written = 0;
  Value::List scenarios;
  std::string text;
  for (std::size_t index = 0; index < suite.size(); ++index) {
    StagedGolden& renewal = renewals[index];
    if (!suite[index].scenario) {
      log_warning(suite[index].golden.string() +
                  " has no scenario; restore the scenario, or delete the golden");
      continue;
    }
    if (!refused) {
      publish(renewal);
    }
    written += renewal.golden && !refused ? 1 : 0;
    const std::string action = action_on(renewal, refused);
    const std::string was = verdict_text(renewal.standing);
    scenarios.push_back(
        {Value::Record{entry("name", suite[index].name), entry("action", action), entry("was", was),
                       entry("failed_expectations", renewal.failures)}});
    text += fmt::format("{}  {}{}\n", suite[index].name, action,
                        action == "renewed" ? " (was " + was + ")" : "");
    for (const std::string& failure : renewal.failures) {
      text += fmt::format("  {}\n", failure);
    }
  }
  text += refused
              ? "\nNo golden was changed: fix the failing expectations, or name other scenarios\n"
              : fmt::format("\n{} written\n", count_text(written, "golden"));
  invocation.report({Value::Record{entry("written", written), entry("refused", refused),
                                   entry("scenarios", scenarios)}},
                    text);
  return refused ? Status::differs : Status::passed;
}

}  // namespace

Command accept_command() {
  return {"accept",
          "Re-record the goldens that have changed, unless an expectation fails",
          "first",
          {options::names(), options::root(), options::jobs(), options::json()},
          accept};
}

}  // namespace lockstep
