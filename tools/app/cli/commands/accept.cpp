#include <fmt/format.h>

#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/folder_lock.h"
#include "tools/app/cli/isolation.h"
#include "tools/app/cli/run_options.h"
#include "tools/app/cli/session_scenario.h"
#include "tools/app/cli/staged_goldens.h"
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

/// `files` are those that `--from` has written.
Status publish_and_report(const Invocation& invocation, const std::vector<SuiteEntry>& suite,
                          std::vector<StagedGolden>& renewals,
                          const std::vector<std::string>& files) {
  const bool refused = std::any_of(renewals.begin(), renewals.end(),
                                   [](const StagedGolden& each) { return !each.failures.empty(); });
  std::uint64_t written = 0;
  Value::List scenarios;
  std::string text;
  for (const std::string& file : files) {
    text += file + "\n";
  }
  for (std::size_t index = 0; index < suite.size(); ++index) {
    StagedGolden& renewal = renewals[index];
    if (!suite[index].scenario) {
      log_warning(suite[index].golden.string() +
                  " has no scenario; restore the scenario, or delete the golden");
      continue;
    }
    if (!refused) {
      renewal.publish();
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
                                   entry("scenarios", scenarios), entry("files", files)}},
                    text);
  return refused ? Status::differs : Status::passed;
}

Status accept(const Invocation& invocation) {
  const fs::path root = fs::path(".") / invocation.text("--root").value_or("");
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
  return publish_and_report(invocation, suite, renewals, files);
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
       options::root(),
       options::jobs(),
       options::tick_timeout(),
       options::no_fork(),
       options::json()},
      accept};
}

}  // namespace lockstep
