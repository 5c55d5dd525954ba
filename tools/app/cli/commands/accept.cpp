#include <fmt/format.h>

#include "recorder/golden_tuning.h"
#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/folder_lock.h"
#include "tools/app/cli/goldens/golden_merge.h"
#include "tools/app/cli/goldens/staged_goldens.h"
#include "tools/app/cli/isolation.h"
#include "tools/app/cli/run_options.h"
#include "tools/app/cli/session_scenario.h"
#include "tools/app/cli/suite_options.h"
#include "tools/app/report/gate_report.h"
#include "tools/app/report/json.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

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

std::string reason_for_renewal(const StagedGolden& renewal) {
  if (renewal.standing != GoldenStatus::identical) {
    return "was " + verdict_text(renewal.standing);
  }
  return renewal.older_layout    ? "had an older layout"
         : renewal.older_metrics ? "had other metrics"
                                 : "by --force";
}

/// The tuning file describes every golden, so it is rewritten only once all of them pass. A project
/// whose goldens all hold their own tuning, or are of programs, gets none.
void publish(const Invocation& invocation, const fs::path& folder,
             const std::vector<SuiteEntry>& suite, std::vector<StagedGolden>& renewals) {
  const bool has_tuning = fs::exists(folder / golden_tuning_file);
  bool writes_golden = false;
  for (std::size_t index = 0; index < suite.size(); ++index) {
    writes_golden = writes_golden || (renewals[index].golden && !suite[index].scenario->program);
  }
  std::optional<OutputFile> tuning;
  if (has_tuning ? !invocation.has("NAME") : writes_golden) {
    stage_tuning(tuning, invocation.game, folder);
  }
  std::ranges::for_each(renewals, &StagedGolden::publish);
  if (tuning) {
    tuning->publish();
  }
}

/// `files` are those that `--from` has written, and `deleted` those that `--merge` has deleted.
void report_renewals(const Invocation& invocation, const std::vector<SuiteEntry>& suite,
                     const std::vector<StagedGolden>& renewals, bool refused,
                     const std::vector<std::string>& files,
                     const std::vector<std::string>& deleted) {
  std::uint64_t written = 0;
  Value::List scenarios;
  std::string text;
  for (const std::string& file : files) {
    text += file + "\n";
  }
  for (const std::string& file : deleted) {
    text += file + "  deleted\n";
  }
  for (std::size_t index = 0; index < suite.size(); ++index) {
    const StagedGolden& renewal = renewals[index];
    if (renewal.standing == GoldenStatus::no_scenario && fs::exists(suite[index].golden)) {
      log_warning(suite[index].golden.string() +
                  (suite[index].scenario
                       ? " is unused, since its scenario has `seeds`; delete it"
                       : " has no scenario; restore the scenario, or delete the golden"));
    }
    if (!suite[index].scenario) {
      continue;
    }
    written += renewal.golden && !refused ? 1 : 0;
    const std::string action = action_on(renewal, refused);
    const std::string was = verdict_text(renewal.standing);
    scenarios.push_back(
        {Value::Record{entry("name", suite[index].name), entry("action", action), entry("was", was),
                       entry("failed_expectations", renewal.failures)}});
    text += fmt::format("{}  {}{}\n", suite[index].name, action,
                        action == "renewed" ? " (" + reason_for_renewal(renewal) + ")" : "");
    for (const std::string& failure : renewal.failures) {
      text += fmt::format("  {}\n", failure);
    }
  }
  text += refused ? "\nNo golden was changed: fix the failures above, or name other scenarios\n"
                  : fmt::format("\n{} written\n", count_text(written, "golden"));
  invocation.report({Value::Record{entry("written", written), entry("refused", refused),
                                   entry("scenarios", scenarios), entry("files", files),
                                   entry("deleted", deleted)}},
                    text);
}

Status accept(const Invocation& invocation) {
  const fs::path root = fs::path(".") / invocation.text("--root").value_or("");
  const bool merges = invocation.has("--merge");
  if (merges && (invocation.has("NAME") || invocation.has("--from"))) {
    throw Error("--merge settles every golden, so it takes no NAME and no --from");
  }
  if (merges) {
    check_only_goldens_conflict(root);
  }
  // Before the scenarios are read: one may take its inputs from a golden.
  const FolderLock lock(root, [] { log_info("waiting for another `accept` in this folder"); });
  std::vector<std::string> files;
  if (invocation.has("--from")) {
    files = write_session_scenario(invocation, invocation.text("--root").value_or(""));
  }
  std::vector<SuiteEntry> suite = suite_of(invocation);
  if (invocation.has("--from")) {  // a folder may have the same name
    std::erase_if(suite,
                  [&](const SuiteEntry& each) { return each.name != invocation.text("NAME"); });
  }
  if (lock.held()) {
    remove_abandoned_files(root / "goldens");
  } else {
    log_warning("this folder cannot be locked; run only one `accept` in it at a time");
  }
  catch_interrupts();
  std::vector<StagedGolden> renewals = stage_goldens(invocation, suite);
  const bool refused = std::ranges::any_of(
      renewals, [](const StagedGolden& each) { return !each.failures.empty(); });
  std::vector<std::string> deleted;
  if (!refused) {
    publish(invocation, root / "goldens", suite, renewals);
    deleted = merges ? resolve_goldens(root, suite) : deleted;
  }
  report_renewals(invocation, suite, renewals, refused, files, deleted);
  return refused ? Status::differs : Status::passed;
}

}  // namespace

Command accept_command() {
  return {
      "accept",
      "Re-record the goldens that have changed, unless an expectation fails",
      "first",
      {options::names(),
       {"--from", "FILE", "Make the scenario NAME, its inputs and its golden from this recording"},
       {"--force", "", "Also renew the goldens that still pass"},
       {"--merge", "", "Then tell git that the goldens' conflicts are resolved"},
       options::root(),
       options::jobs(),
       options::tick_timeout(),
       options::no_fork(),
       options::json()},
      accept};
}

}  // namespace lockstep
